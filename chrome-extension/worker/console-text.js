// The text of a console line.

/**
 * @param {string[]} args Each as text.
 * @param {boolean} hasFormat The first was a string, whose marks such as %s take the others.
 */
export function consoleText(args, hasFormat) {
  if (!hasFormat) return args.join(' ');
  const [format, ...rest] = args;
  const first = format.replace(/%[sdifoOc]/g, (mark) => {
    const value = rest.shift() ?? mark;
    return mark === '%c' ? '' : value;
  });
  return [first, ...rest].join(' ');
}
