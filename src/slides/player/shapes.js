// Makes an element of a shape that shapes.rs has written.
/* exported makeShape */

/**
 * @param {Shapes} shapes
 * @param {number} index
 * @returns {SVGElement}
 */
function makeShape({ shapes, styles, unitsPerPixel }, index) {
  const [style, units, text] = shapes[index];
  const { tag, css } = styles[style];
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  const lengths = units.map((length) => String(length / unitsPerPixel));
  if (tag === "polyline") made.setAttribute("points", lengths.join(" "));
  else lengths.forEach((length, place) => made.setAttribute(["x", "y", "width", "height", "rx"][place], length));
  made.style.cssText = css;
  made.textContent = text;
  return made;
}
