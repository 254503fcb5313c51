// Puts a view together from the last one and what has changed, as web/view_changes.py writes it.

/**
 * The old value is left as it is.
 * @param {any} old
 * @param {any} change
 * @param {any} before In a list, the item before this one.
 */
export function changed(old, change, before = null) {
  if (Array.isArray(change)) return change.length === 1 ? change[0] : changed(before, change[1]);
  const fresh = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, each] of Object.entries(change))
    fresh[key] = changed(fresh[key], each, fresh[Number(key) - 1]);
  return fresh;
}
