// A click may remove its row, or close its dialog, so that another control slides under the pointer. The later clicks
// of a double click are therefore dropped, for the whole window, unless they plainly mean what the first one did.

const buttons = 'button, a[href], [role=button], [role^=menuitem], [role=option], [role=tab]'
const switches = 'summary, label:has([type=checkbox], [type=radio]), [type=checkbox], [type=radio]'

/** Null for text, and for all else that a click does not operate. */
const controlAt = ({ target }: Event): Element | null =>
  target instanceof Element ? target.closest(`${buttons}, ${switches}`) : null

/**
 * Whether a second click on the same control counts. On a button it does only if that folds something, or says
 * `repeats`.
 */
const mayRepeat = (control: Element | null): boolean =>
  !control?.matches(buttons) || control.matches('[data-repeats=true], [aria-expanded]')

let firstPressed: Element | null = null
let stray = false

function drop(event: Event): void {
  event.preventDefault()
  event.stopImmediatePropagation()
}

function onPress(event: MouseEvent): void {
  const control = controlAt(event)
  if (event.detail <= 1) firstPressed = control
  stray = event.detail > 1 && (control !== firstPressed || !mayRepeat(control))
}

function dropIfStray(event: MouseEvent): void {
  if (stray && event.detail > 1) drop(event)
}

/** Enter presses a button again and again while it is held. */
function dropIfHeld(event: KeyboardEvent): void {
  if (event.repeat && event.key === 'Enter' && !mayRepeat(controlAt(event))) drop(event)
}

window.addEventListener('mousedown', onPress, { capture: true })
for (const type of ['mousedown', 'mouseup', 'click', 'dblclick'] as const)
  window.addEventListener(type, dropIfStray, { capture: true })
window.addEventListener('keydown', dropIfHeld, { capture: true })
