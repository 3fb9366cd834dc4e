// Reads, sets and names the fields of a form, whatever their type.

/** The fields that a reader fills in to send something. */
export const FIELDS = 'form[hx-post] :is(textarea, select, input:not([type=hidden]))';

/** Returns `text`, `files` or `choice`. */
export function kindOf(field) {
  if (field.type === 'file') return 'files';
  return field.matches('select, [type=radio], [type=checkbox]') ? 'choice' : 'text';
}

/** Returns what a field holds as a string. That of a radio button is the choice of its group. */
export function valueOf(field) {
  switch (field.type) {
    case 'file': return [...field.files].map((file) => file.name).join(', ');
    case 'checkbox': return String(field.checked);
    case 'radio': return field.form.elements[field.name].value;
    default: return field.value;
  }
}

/** Sets a field, and returns whether it could take the value. */
export function setValue(field, value) {
  if (field.type === 'checkbox') field.checked = value === 'true';
  else if (field.type === 'radio') field.form.elements[field.name].value = value;
  else if (field.matches('select')) [...field.options].filter((option) => option.value === value).forEach((option) => (option.selected = true));
  else if (field.type !== 'file') field.value = value;
  return valueOf(field) === value;
}

export function isEdited(field) {
  if (field.matches('[type=radio], [type=checkbox]')) return field.checked !== field.defaultChecked;
  if (field.matches('select')) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  return field.value !== field.defaultValue;
}

/** Returns a field's label, after the legend of its group if it has one. */
export function labelOf(field) {
  const words = [...(field.labels[0]?.childNodes ?? [])].filter((node) => !node.contains(field)).map((node) => node.textContent);
  const label = words.join('').trim() || field.getAttribute('aria-label') || field.name;
  const legend = field.closest('fieldset')?.querySelector('legend')?.textContent;
  return legend ? `${legend}, ${label}` : label;
}
