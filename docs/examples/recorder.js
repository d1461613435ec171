/** @param {object} event */
const log = (event) => console.log(JSON.stringify(event));
/** @param {number} n @returns {number} */
function fib(n) {
  log({ event: "call", function: "fib", args: { n } });
  const value = n < 2 ? n : fib(n - 1) + fib(n - 2);
  log({ event: "return", value });
  return value;
}
console.log(fib(3));
