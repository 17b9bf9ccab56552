import { ArrowUpRight, PanelTop, Pencil, Plus } from 'lucide-react'
import { useState } from 'react'
import type { Card as EntryCard } from '@shared/contract/bible'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Dialog } from '../../ui/Dialog'
import { Empty } from '../../ui/Empty'
import { TextArea } from '../../ui/Field'
import { Paged } from '../../ui/Paged'
import { useChapter } from '../chapter/open-chapter'
import { showBible } from '../links/to-bible'
import { CardFields } from '../memory/CardFields'
import { EntityDialog } from '../memory/EntityDialogs'
import { StateTag } from '../memory/Stamp'

function Digest() {
  const { t } = useTranslation()
  const { ref } = useChapter()
  const { data: digest } = useRead('digests.get', ref)
  const [editing, setEditing] = useState(false)
  const status = (
    <span className="row">
      {digest && <StateTag state={digest.state} />}
      <IconButton icon={Pencil} label={t('cast.editDigest')} onClick={() => setEditing(true)} />
    </span>
  )
  return (
    <Card title={t('proposal.digest')} status={status}>
      <p className={digest ? 'verbatim' : 'muted small'}>{digest?.text ?? t('cast.noDigest')}</p>
      {editing && (
        <Dialog
          title={t('cast.editDigest')}
          onClose={() => setEditing(false)}
          submit={{ label: t('app.save'), run: (value) => call('digests.set', { ...ref, text: value('text') }) }}
        >
          <TextArea name="text" label={t('proposal.digest')} defaultValue={digest?.text} rows={7} required />
        </Dialog>
      )}
    </Card>
  )
}

/** What the bible holds, at this chapter's end, on it and on those whom it names. */
export function CastTab() {
  const { t } = useTranslation()
  const { ref, chapter, manuscript, draft } = useChapter()
  const { catalog, work } = useWork()
  const canWrite = !draft && chapter.status !== 'published'
  const { data: cards } = useRead('bible.cast', ref)
  const [adding, setAdding] = useState(false)

  /** The name, the level and every counter that is known. */
  function statusLines({ name, type, fields }: EntryCard): string[] {
    const figures = fields.filter(
      ({ field, values }) =>
        (field === catalog.field(type, 'level')?.key || catalog.field(type, field)?.kind === 'counter') &&
        values[0]?.value,
    )
    return [
      name,
      ...figures.map(({ label, values }) => `${label}${work.language === 'zh' ? '：' : ': '}${values[0]?.text ?? ''}`),
    ]
  }
  /** It goes after the block that has the caret. */
  function insertWindow(card: EntryCard): void {
    const { editor } = manuscript
    const { $to } = editor.state.selection
    const blocks = statusLines(card).map((text) => ({
      type: 'paragraph',
      attrs: { role: 'box' },
      content: [{ type: 'text', text }],
    }))
    editor
      .chain()
      .focus()
      .insertContentAt($to.depth > 0 ? $to.after(1) : $to.pos, blocks)
      .run()
  }
  return (
    <>
      {chapter.status !== 'planned' && <Digest />}
      {cards?.length === 0 && (
        <Empty
          title={t('cast.empty')}
          action={
            <Button icon={Plus} onClick={() => setAdding(true)}>
              {t('bible.newEntry')}
            </Button>
          }
        >
          {t('cast.emptyHint')}
        </Empty>
      )}
      {adding && <EntityDialog onClose={() => setAdding(false)} />}
      <Paged items={cards ?? []} size={20}>
        {(card) => {
          const status = (
            <span className="row">
              {card.role ? t(`bible.roles.${card.role}`, card.role) : card.typeLabel}
              {canWrite && statusLines(card).length > 1 && (
                <IconButton icon={PanelTop} label={t('counters.insert')} onClick={() => insertWindow(card)} />
              )}
              <IconButton
                icon={ArrowUpRight}
                label={t('cast.open')}
                onClick={() => showBible('entries', { entityId: card.id, asOf: chapter.position })}
              />
            </span>
          )
          return (
            <Card key={card.id} title={card.name} status={status}>
              <CardFields card={card} />
            </Card>
          )
        }}
      </Paged>
    </>
  )
}
