// Unpacks the steps that scripts.rs has packed, and then starts the player.
"use strict";

(async () => {
  const [holder, player] = ["recording", "player"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
  const bytes = Uint8Array.from(atob(JSON.parse(holder.textContent ?? "")), (letter) => letter.charCodeAt(0));
  holder.textContent = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).text();
  document.body.append(Object.assign(document.createElement("script"), { textContent: player.textContent }));
})();
