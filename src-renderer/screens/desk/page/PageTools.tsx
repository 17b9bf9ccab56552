import { useEditorState } from '@tiptap/react'
import { ALargeSmall, BrushCleaning, Columns2, Focus, Highlighter, SquarePlus, Table, TextSearch } from 'lucide-react'
import { useState } from 'react'
import { act } from '../../../app/actions'
import { useCommands, type Command } from '../../../app/commands'
import { describeKeys } from '../../../app/keys'
import { toggleRole } from '../../../editor/blocks'
import { tidy } from '../../../editor/bulk-changes'
import { useTranslation } from '../../../i18n'
import { IconButton } from '../../../ui/Button'
import { Dialog } from '../../../ui/Dialog'
import { Menu, type MenuItem } from '../../../ui/Menu'
import { toast } from '../../../ui/Toasts'
import { showBeside, toggleLayout, useChapter, useLayout } from '../../chapter/open-chapter'
import { openFind } from '../../editing/find/find-state'
import { LookFields } from '../../settings/LookFields'

const tableActions = [
  ...(['addRowBefore', 'addRowAfter', 'addColumnBefore', 'addColumnAfter'] as const),
  ...(['deleteRow', 'deleteColumn', 'deleteTable'] as const),
]

const asItem = ({ label, run, keys }: Command): MenuItem => [label, run, keys && describeKeys(keys)]

/** The tools for the text itself, in the page's margin. */
export function PageTools() {
  const { t } = useTranslation()
  const { work, chapter, manuscript, draft } = useChapter()
  const { editor } = manuscript
  const { focused, tinted, beside } = useLayout()
  const toggleBeside = () => showBeside(beside ? null : { kind: 'chapter' })
  const [choosingLook, setChoosingLook] = useState(false)
  const inTable = useEditorState({ editor, selector: () => editor.state.selection.$head.depth > 1 })
  const editable = !draft && chapter.status !== 'published'
  const chain = () => editor.chain().focus()

  async function tidyUp(): Promise<void> {
    const changed = await manuscript.changeThroughout((tr) => tidy(tr, work.language), t('tools.tidied'))
    if (!changed) toast(t('tools.alreadyTidy'))
  }
  const tidying: Command = { label: t('tools.tidy'), keys: '$mod+Shift+KeyL', run: () => act(tidyUp) }
  const inserts: Command[] = inTable
    ? tableActions.map((action) => ({ label: t(`tools.${action}`), run: () => chain()[action]().run() }))
    : [
        { label: t('tools.box'), keys: '$mod+Alt+KeyB', run: () => toggleRole(editor, 'box') },
        { label: t('tools.note'), keys: '$mod+Alt+KeyA', run: () => toggleRole(editor, 'note') },
        { label: t('tools.table'), run: () => chain().insertTable({ rows: 3, cols: 2, withHeaderRow: false }).run() },
        {
          label: t('tools.sceneBreak'),
          run: () =>
            chain()
              .insertContent([{ type: 'sceneBreak' }, { type: 'paragraph' }])
              .run(),
        },
      ]
  const emphases: Command[] = [
    { label: t('desk.bold'), hint: describeKeys('$mod+KeyB'), run: () => chain().toggleBold().run() },
    { label: t('desk.italic'), hint: describeKeys('$mod+KeyI'), run: () => chain().toggleItalic().run() },
  ]
  useCommands([
    ...(editable ? [...emphases, ...inserts, tidying] : []).map((command): Command => ({ ...command, menu: 'format' })),
    editable && { label: t('menus.undo'), hint: describeKeys('$mod+KeyZ'), run: () => chain().undo().run() },
    editable && { label: t('menus.redo'), hint: describeKeys('$mod+Shift+KeyZ'), run: () => chain().redo().run() },
    { label: t('beside.title'), menu: 'view', keys: '$mod+Alt+Backslash', run: toggleBeside },
    { label: t('look.title'), menu: 'view', run: () => setChoosingLook(true) },
    { label: t('origins.title'), menu: 'view', run: () => toggleLayout('tinted') },
  ])

  return (
    <div className="page-tools" role="group" aria-label={t('tools.title')}>
      {editable && (
        <>
          <Menu
            icon={inTable ? Table : SquarePlus}
            label={t(inTable ? 'tools.editTable' : 'tools.insert')}
            items={inserts.map(asItem)}
          />
          <IconButton icon={BrushCleaning} label={tidying.label} onClick={tidying.run} />
        </>
      )}
      <IconButton icon={TextSearch} label={t('find.title')} onClick={() => openFind('chapter')} />
      <IconButton
        icon={Highlighter}
        label={t('origins.title')}
        aria-pressed={tinted}
        onClick={() => toggleLayout('tinted')}
      />
      <IconButton icon={Columns2} label={t('beside.title')} aria-pressed={beside !== null} onClick={toggleBeside} />
      <IconButton icon={ALargeSmall} label={t('look.title')} onClick={() => setChoosingLook(true)} />
      <IconButton icon={Focus} label={t('look.focus')} aria-pressed={focused} onClick={() => toggleLayout('focused')} />
      {choosingLook && (
        <Dialog title={t('look.title')} onClose={() => setChoosingLook(false)}>
          <LookFields />
        </Dialog>
      )}
    </div>
  )
}
