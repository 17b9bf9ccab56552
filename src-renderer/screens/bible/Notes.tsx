import { Plus } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Note } from '@shared/contract/world'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { formatTime } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextArea, TextField } from '../../ui/Field'
import { Menu } from '../../ui/Menu'
import { Paged } from '../../ui/Paged'
import { steady, useAsOf } from '../memory/as-of'
import { SinceField, sinceIn } from '../memory/inputs'
import { ChapterLink, retract } from '../memory/Stamp'
import { Fields } from './Fields'

export function NarrativeState() {
  const { t } = useTranslation()
  const { nameAt } = useWork()
  const { position } = useAsOf()
  return (
    <div className="view-body">
      <div className="view-column">
        <section className="stack" aria-label={t('state.work')}>
          <h2>{t('state.work')}</h2>
          <p className="muted">{t('state.workHint')}</p>
          <Fields subject="work" type="work" />
        </section>
        {position > 0 && (
          <section className="stack" aria-label={nameAt(position)}>
            <h2>{nameAt(position)}</h2>
            <p className="muted">{t('state.chapterHint')}</p>
            <Fields subject="chapter" type="chapter" />
          </section>
        )}
      </div>
    </div>
  )
}

function NoteList({ kind, notes }: { kind: 'notes' | 'decisions'; notes: Note[] }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [editing, setEditing] = useState<Partial<Note>>()
  const run = (value: FormValues) =>
    call('notes.save', {
      workId,
      noteId: editing?.id,
      decided: kind === 'decisions',
      title: value('title'),
      text: value('text'),
      since: sinceIn(value),
    })
  return (
    <section className="stack" aria-label={t(`notes.${kind}.title`)}>
      <div className="row">
        <h2 className="spacer">{t(`notes.${kind}.title`)}</h2>
        <Button icon={Plus} onClick={() => setEditing({})}>
          {t(`notes.${kind}.add`)}
        </Button>
      </div>
      <p className="muted">{t(`notes.${kind}.hint`)}</p>
      <Paged items={notes}>
        {(note) => {
          const status = (
            <span className="row">
              {formatTime(note.createdAt)}
              {note.position > 0 && <ChapterLink position={note.position} />}
              <Menu
                label={t('bible.moreActions')}
                items={[
                  [t('bible.edit'), () => setEditing(note)],
                  [t('bible.remove'), () => retract(workId, note.id)],
                ]}
              />
            </span>
          )
          return (
            <Card key={note.id} title={note.title} status={status}>
              {note.text && <p className="verbatim">{note.text}</p>}
            </Card>
          )
        }}
      </Paged>
      {editing && (
        <Dialog
          wide
          title={t(editing.id ? 'bible.edit' : `notes.${kind}.add`)}
          onClose={() => setEditing(undefined)}
          submit={{ label: t('app.save'), run }}
        >
          <TextField
            name="title"
            label={t(`notes.${kind}.heading`)}
            defaultValue={editing.title}
            required
            maxLength={200}
          />
          <TextArea
            name="text"
            label={t(`notes.${kind}.text`)}
            defaultValue={editing.text}
            rows={8}
            maxLength={20_000}
          />
          <SinceField position={editing.position ?? 0} />
        </Dialog>
      )}
    </section>
  )
}

export function Notes() {
  const { data: notes = [] } = useRead('notes.list', useAsOf().input, steady)
  return (
    <div className="view-body">
      <div className="view-column">
        <NoteList kind="notes" notes={notes.filter(({ decided }) => !decided)} />
        <NoteList kind="decisions" notes={notes.filter(({ decided }) => decided)} />
      </div>
    </div>
  )
}
