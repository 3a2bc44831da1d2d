// A recording as YAML, for a person's own Chrome, where no flowctl need be running to write it.

const PLAIN = /^[A-Za-z/][\w/.@+-]*( [\w/.@+-]+)*$/;
const OTHER_TYPES = /^(true|false|null|yes|no|on|off|y|n)$/i;
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** @param {ReturnType<import('./journal.js').Journal['flow']>} flow */
export function flowYaml({ base_url: base, steps }) {
  const lines = steps.flatMap(({ keys, comment }) => [
    ...(comment ? [`  # ${comment}`] : []),
    keys.do ? `  - ${inline(withDirectTarget(keys))}` : `  - expect: ${inline(keys.expect)}`,
  ]);
  return [...(base ? [`base_url: ${inline(base)}`] : []), 'steps:', ...lines, ''].join('\n');
}

/**
 * In the step itself, `text` is what a type step enters, and beside `selector` it turns on the text fallback.
 * @param {RecordedStep} keys
 */
function withDirectTarget({ do: action, target, ...rest }) {
  const nested = target?.text !== undefined && (action === 'type' || target.selector !== undefined);
  return { do: action, ...(nested ? { target } : target), ...rest };
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function inline(value) {
  if (typeof value === 'string') return scalar(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{ ${entries.map(([key, inner]) => (key === 'password' ? 'text: "${env.APP_PASSWORD}"' : `${key}: ${inline(inner)}`)).join(', ')} }`;
}

/** @param {string} text */
function scalar(text) {
  if (PLAIN.test(text) && !OTHER_TYPES.test(text)) return text;
  return JSON.stringify(text.toWellFormed().replaceAll('${', () => '$${')).replace(UNPRINTABLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
