// Looks at plain JSON values, and changes them.

/** @param {unknown} a @param {unknown} b */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether it is absent, or a list of such things. @param {unknown} list @param {(entry: any) => boolean} isSuch */
export const lists = (list, isSuch) =>
  list === undefined || list === null || (Array.isArray(list) && list.every(isSuch));

/** Sets a member, or removes it. @param {Record<string, any>} object @param {string} key @param {unknown} value */
export function assign(object, key, value) {
  if (value === undefined) delete object[key];
  else object[key] = value;
  return object;
}

/** `undefined` for an empty list or object. @template {object} T @param {T} value */
export const unlessEmpty = (value) => (Object.keys(value).length > 0 ? value : undefined);
