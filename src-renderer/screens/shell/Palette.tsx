import { Command as List } from 'cmdk'
import i18next from 'i18next'
import { useRef, useState } from 'react'
import { groupBy } from '@shared/group-by'
import { allCommands, lookUp, type Command } from '../../app/commands'
import { describeKeys } from '../../app/keys'
import { useTranslation } from '../../i18n'
import { openModal } from '../../ui/Dialog'
import { folded } from '../../ui/words'

/** The buttons on the screen are commands too. Those that share a label, as the rows of a list do, are left out. */
function screenButtons(): Command[] {
  const buttons = document.querySelectorAll<HTMLElement>(
    ':is(.button, .icon-button, .segments button):enabled:not([aria-haspopup])',
  )
  const shown = [...buttons].filter(({ offsetParent }) => offsetParent)
  const byLabel = groupBy(shown, (button) => button.ariaLabel ?? button.textContent)
  return [...byLabel].flatMap(([label, [button, twin]]) =>
    button && !twin ? { label, run: () => button.click() } : [],
  )
}

function offered(): Command[] {
  const all = [...allCommands(), ...screenButtons()].filter(({ label }) => label !== i18next.t('palette.title'))
  return all.filter(({ label }, at) => label && all.findIndex((other) => other.label === label) === at)
}

function matching(commands: readonly Command[], typed: string): Command[] {
  const words = folded(typed).split(/\s+/)
  const starts = ({ label }: Command) => Number(folded(label).startsWith(folded(typed)))
  return commands
    .filter(({ label, keywords = '' }) => words.every((word) => folded(`${label} ${keywords}`).includes(word)))
    .sort((a, b) => starts(b) - starts(a))
}

const exactFirst = (commands: readonly Command[]) => commands.toSorted((a, b) => Number(!a.exact) - Number(!b.exact))

/** The commands that have a shortcut are those used daily. */
const shortcutsFirst = (commands: readonly Command[]) => commands.toSorted((a, b) => Number(!a.keys) - Number(!b.keys))

/** Left to itself, an older Chromium focuses the list's frame, and typing goes nowhere. */
function openAtInput(dialog: HTMLDialogElement | null): void {
  openModal(dialog)
  dialog?.querySelector('input')?.focus()
}

/** The command palette. It lists what `useCommands` and `useLookup` offer, and the buttons on the screen. */
export function Palette({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation()
  const [commands] = useState(offered)
  const [typed, setTyped] = useState('')
  const body = useRef<HTMLDivElement>(null)
  const words = typed.trim()
  const rows = words ? exactFirst([...matching(commands, words), ...lookUp(words)]) : shortcutsFirst(commands)

  /** Closing first gives the focus back to where the command is to act. */
  function close(): void {
    body.current?.closest('dialog')?.close()
    onClose()
  }
  return (
    <dialog
      ref={openAtInput}
      className="dialog palette"
      aria-label={t('palette.title')}
      onClose={onClose}
      onClick={({ target, currentTarget }) => target === currentTarget && close()}
    >
      <List ref={body} label={t('palette.title')} shouldFilter={false} vimBindings={false} loop>
        <List.Input value={typed} onValueChange={setTyped} placeholder={t('palette.hint')} maxLength={200} />
        <List.List label={t('palette.title')}>
          {rows.map(({ label, keys, hint, run }, at) => (
            <List.Item
              key={`${at} ${label}`}
              value={`${at} ${label}`}
              onSelect={() => {
                close()
                run()
              }}
            >
              <span className="one-line spacer">{label}</span>
              {keys ? <kbd>{describeKeys(keys)}</kbd> : <small className="muted">{hint}</small>}
            </List.Item>
          ))}
        </List.List>
        {rows.length === 0 && <p className="muted">{t('palette.nothing')}</p>}
      </List>
    </dialog>
  )
}
