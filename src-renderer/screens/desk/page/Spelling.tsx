import { useEffect, useEffectEvent, useMemo, useState } from 'react'
import { act, showFailure } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useCommands } from '../../../app/commands'
import { usePreferences } from '../../../app/preferences'
import { useRead } from '../../../app/queries'
import { offerUndo } from '../../../app/undo'
import { bringToEyeLevel } from '../../../editor/caret'
import { useMarker } from '../../../editor/hooks'
import { paragraphsOf } from '../../../editor/paragraphs'
import { Speller } from '../../../editor/spelling'
import type { Dialect } from '../../../editor/spelling.worker'
import { useTranslation } from '../../../i18n'
import { MenuAt, type Spot } from '../../../ui/Menu'
import { toast } from '../../../ui/Toasts'
import { useChapter } from '../../chapter/open-chapter'
import { usualDialect } from '../../settings/look'

function Checking({ dialect }: { dialect: Dialect }) {
  const { t } = useTranslation()
  const { ref, manuscript } = useChapter()
  const { editor } = manuscript
  const { data: own } = useRead('spelling.words', { workId: ref.workId })
  const speller = useMemo(() => own && new Speller(dialect, [...own.names, ...own.taught]), [dialect, own])
  const [round, setRound] = useState(0)
  useMarker(
    editor,
    useMemo(() => speller?.marker(() => setRound(round + 1)), [speller, round]),
  )

  const [menu, setMenu] = useState<{ spot: Spot; word: string; from: number; suggestions: string[] }>()
  /** Opens the menu of the first misspelt word that ends after a place, going round at the end. */
  async function offerAfter(place: number): Promise<void> {
    const { view, state } = editor
    const all = (await speller?.misspelt(paragraphsOf(state.doc))) ?? []
    const { written: word, from } = all.find((each) => each.from + each.written.length > place) ?? all[0] ?? {}
    if (word === undefined || from === undefined) return toast(t('spelling.none'))
    const suggestions = (await speller?.suggest(word)) ?? []
    if (editor.isDestroyed || view.state.doc !== state.doc) return
    editor.commands.setTextSelection(from + word.length)
    bringToEyeLevel(view, from, true)
    const { left, bottom } = view.coordsAtPos(from)
    setMenu({ spot: { left, top: bottom }, word, from, suggestions })
  }
  const onContextMenu = useEffectEvent((event: MouseEvent) => {
    const span = (event.target as Element).closest('.misspelt')
    if (!span) return
    event.preventDefault()
    offerAfter(editor.view.posAtDOM(span, 0)).catch(showFailure)
  })
  useEffect(() => {
    const listening = new AbortController()
    editor.view.dom.addEventListener('contextmenu', (event) => onContextMenu(event), { signal: listening.signal })
    return () => listening.abort()
  }, [editor])

  const next = () => void offerAfter(editor.state.selection.head).catch(showFailure)
  useCommands([{ label: t('spelling.next'), keys: 'F7', menu: 'edit', run: next }])

  if (!menu) return null
  const { spot, word, from, suggestions } = menu
  function correct(right: string): void {
    const { doc, tr } = editor.state
    const to = Math.min(from + word.length, doc.content.size)
    if (doc.textBetween(from, to) === word) editor.view.dispatch(tr.insertText(right, from, to))
    editor.commands.focus()
  }
  const teach = (known: boolean) => call('spelling.teach', { workId: ref.workId, word, known })
  async function learn(): Promise<void> {
    await teach(true)
    offerUndo(t('spelling.learnt', { word }), () => teach(false))
  }
  return (
    <MenuAt
      spot={spot}
      label={t('spelling.title')}
      items={[
        ...suggestions.map((right) => [right, () => correct(right)] as const),
        [t('spelling.learn'), () => act(learn)],
      ]}
      onClose={() => setMenu(undefined)}
    />
  )
}

/** Underlines misspelt words in an English work. */
export function Spelling() {
  const { work } = useChapter()
  const { spelling = usualDialect } = usePreferences()
  return work.language === 'en' && spelling !== 'off' && <Checking dialect={spelling} />
}
