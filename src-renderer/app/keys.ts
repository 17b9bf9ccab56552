export const onMac = navigator.userAgent.includes('Mac')

/** Whether a key belongs to an input method. Safari ends the composition first, and tells only by the key code. */
// eslint-disable-next-line @typescript-eslint/no-deprecated
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229

/** Whether a key writes text, and so can be no shortcut. AltGr, which types letters on many keyboards, arrives as Ctrl and Alt. */
export const isTyping = (event: KeyboardEvent): boolean =>
  (event.key.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey) ||
  isComposing(event) ||
  (!onMac && event.getModifierState('AltGraph'))

const keyNames: Record<string, string> = {
  ...{ $mod: onMac ? 'Cmd' : 'Ctrl', ArrowUp: 'Up', ArrowDown: 'Down', Escape: 'Esc' },
  ...{ Comma: ',', Period: '.', Slash: '/', Backslash: '\\', BracketLeft: '[', BracketRight: ']' },
}

/** A shortcut as people write it, which is also how Electron reads one. */
export const describeKeys = (keys: string): string =>
  keys
    .split('+')
    .map((part) => keyNames[part] ?? part.replace(/^(?:Key|Digit)/, ''))
    .join('+')
