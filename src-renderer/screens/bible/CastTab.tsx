import { ArrowUpRight, Pencil, Plus } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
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
  const { ref, chapter } = useChapter()
  const { data: cards } = useRead('bible.cast', ref)
  const [adding, setAdding] = useState(false)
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
