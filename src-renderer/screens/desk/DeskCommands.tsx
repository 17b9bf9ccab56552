import type { ListedChapter } from '@shared/contract/chapters'
import { act } from '../../app/actions'
import { useCommands, useLookup, type Command } from '../../app/commands'
import { onMac } from '../../app/keys'
import { goTo, showView, useNavigation } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { setPreferences, usePreferences } from '../../app/preferences'
import { showEdits } from '../../app/undo'
import { useTranslation } from '../../i18n'
import { toast } from '../../ui/Toasts'
import { folded } from '../../ui/words'
import { showPanel, toggleLayout, useLayout } from '../chapter/open-chapter'
import { addChapter, chapterCommands, showDialog } from '../editing/binder/actions'
import { openFind, useFind } from '../editing/find/find-state'
import { tabNames, tabs } from './panel/SidePanel'

const chaptersListed = 30
const regions = [
  '.views [aria-current="true"]',
  '.find input, .binder [tabindex="0"]',
  '.ProseMirror',
  '.action-bar button:enabled',
  '.panel [aria-selected="true"]',
]

/** Sends the focus to the next part of the desk. */
function focusNextRegion(step: number): void {
  const stops = regions
    .flatMap((selector) => document.querySelector<HTMLElement>(selector) ?? [])
    .filter((each) => each.offsetParent)
  const holding = stops.findIndex((each) =>
    each.closest('.top-bar, .find, .binder, .page-scroller, .action-bar, .panel')?.contains(document.activeElement),
  )
  stops.at((holding + step) % stops.length)?.focus()
}

/** The commands that hold wherever the author is in a work. */
export function DeskCommands({ chapter }: { chapter?: ListedChapter }) {
  const { t } = useTranslation()
  const open = useWork()
  const { workId, chapters, headingAt, jumpTo } = open
  const { typewriter } = usePreferences()
  const writing = useNavigation((navigation) => navigation.view === 'write')
  const focused = useLayout((layout) => layout.focused)
  const finding = useFind((find) => find.scope !== null)
  const atTheDesk = (run: () => void) => () => {
    if (!writing) showView('write')
    run()
  }
  const find = (scope: 'chapter' | 'book', words?: string) => atTheDesk(() => openFind(scope, words))
  const turn = (step: number) => () => chapter && jumpTo(chapter.position + step)

  useCommands([
    { label: t('desk.newChapter'), keys: '$mod+Alt+KeyN', menu: 'file', run: () => act(() => addChapter(workId)) },
    { label: t('app.save'), keys: '$mod+KeyS', menu: 'file', run: () => act(() => toast(t('desk.savesItself'))) },
    { label: t('find.inChapter'), keys: '$mod+KeyF', menu: 'edit', run: find('chapter') },
    !onMac && { label: t('find.replace'), keys: '$mod+KeyH', menu: 'edit', run: find('chapter') },
    { label: t('find.inBook'), keys: '$mod+Shift+KeyF', menu: 'edit', run: find('book') },
    { label: t('binder.previous'), keys: 'Alt+PageUp', menu: 'go', run: turn(-1) },
    { label: t('desk.next'), keys: 'Alt+PageDown', menu: 'go', run: turn(1) },
    { label: t('binder.nextRegion'), keys: 'F6', menu: 'go', run: () => focusNextRegion(1) },
    { label: t('desk.binder'), keys: '$mod+Backslash', menu: 'view', run: () => toggleLayout('binderOpen') },
    { label: t('desk.panel'), keys: '$mod+Shift+Backslash', menu: 'view', run: () => toggleLayout('panelOpen') },
    { label: t('look.focus'), keys: '$mod+Shift+Enter', menu: 'view', run: atTheDesk(() => toggleLayout('focused')) },
    focused &&
      writing &&
      !finding && { label: t('look.leaveFocus'), keys: 'Escape', run: () => toggleLayout('focused') },
    { label: t('look.typewriter'), menu: 'view', run: () => setPreferences({ typewriter: !typewriter }) },
    ...tabNames.map((tab) => ({
      label: t('palette.tab', { tab: t(tabs[tab].label) }),
      run: atTheDesk(() => showPanel(tab)),
    })),
    ...(chapter && writing ? chapterCommands(open, chapter, true) : []),
    { label: t('edits.title'), menu: 'edit', run: () => showEdits() },
    { label: t('structure.trash'), run: () => showDialog({ kind: 'trash' }) },
  ])

  useLookup((typed) => {
    const words = folded(typed)
    const number = Number(/^(?:第|ch(?:apter|\.)?)?\s*(\d+)\s*[章回节]?$/.exec(words)?.[1])
    const byHeading = /^(?:第|chapter)/.test(words)
    const titled = chapters.filter(
      (each) => each.number !== number && folded(byHeading ? headingAt(each.position) : each.title).includes(words),
    )
    titled.sort((a, b) => Number(folded(b.title) === words) - Number(folded(a.title) === words))
    const found = [...chapters.filter((each) => each.number === number), ...titled].slice(0, chaptersListed)
    return [
      ...found.map(({ id, position, volume, title, number: own }): Command => ({
        exact: own === number || folded(title) === words,
        label: headingAt(position),
        hint: volume ?? undefined,
        run: () => goTo({ workId, chapterId: id }),
      })),
      { label: t('find.lookFor', { text: typed }), run: find('book', typed) },
    ]
  })
  return null
}
