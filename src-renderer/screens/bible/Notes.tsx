import { FileUp, Plus, Sparkles } from 'lucide-react'
import { useState } from 'react'
import { longestNote } from '@shared/contract/memory-kinds'
import type { Note } from '@shared/contract/world'
import { clip } from '@shared/prose/text'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { formatTime, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextArea, TextField } from '../../ui/Field'
import { Menu } from '../../ui/Menu'
import { Paged } from '../../ui/Paged'
import { Section } from '../../ui/Section'
import { chooseFiles, toUploads, type ChosenFile } from '../files/choose'
import { useFileDrop } from '../files/dropping'
import { OpenJobs } from '../jobs/OpenJobs'
import { keepingPrevious, useAsOf } from '../memory/as-of'
import { SinceField, sinceIn } from '../memory/inputs'
import { ChapterLink, retract } from '../memory/Stamp'
import { Suggestions } from '../proposals/Suggestions'
import { SortNotes } from './SortNotes'

const keepFiles = (workId: string, files: ChosenFile[] | Promise<ChosenFile[]>) =>
  act(async () => call('jottings.keep', { workId, files: await toUploads(await files) }))

const shownAtFirst = 600

function NoteText({ text }: { text: string }) {
  const { t } = useTranslation()
  const [whole, setWhole] = useState(false)
  return (
    <p className="verbatim">
      {whole ? text : clip(text, shownAtFirst)}{' '}
      {!whole && text.length > shownAtFirst && (
        <button type="button" className="chapter-link" onClick={() => setWhole(true)}>
          {t('jottings.whole')}
        </button>
      )}
    </p>
  )
}

function NoteList({ kind, notes }: { kind: 'notes' | 'decisions'; notes: Note[] }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [editing, setEditing] = useState<Partial<Note>>()
  const [sorting, setSorting] = useState<Note>()
  const run = (value: FormValues) =>
    call('notes.save', {
      workId,
      noteId: editing?.id,
      decided: kind === 'decisions',
      title: value('title').trim() || clip(value('text').trim().split('\n', 1).join(''), 30),
      text: value('text'),
      since: sinceIn(value),
    })
  return (
    <Section
      landmark
      title={t(`notes.${kind}.title`)}
      hint={t(`notes.${kind}.hint`)}
      tools={
        <>
          {kind === 'notes' && (
            <Button
              kind="quiet"
              icon={FileUp}
              onClick={() => chooseFiles('files', (files) => keepFiles(workId, files), '.txt,.md,.markdown,.docx')}
            >
              {t('jottings.files')}
            </Button>
          )}
          <Button icon={Plus} onClick={() => setEditing({})}>
            {t(`notes.${kind}.add`)}
          </Button>
        </>
      }
    >
      <Paged items={notes}>
        {(note) => {
          const status = (
            <span className="row">
              {formatTime(note.createdAt)}
              {note.position > 0 && <ChapterLink position={note.position} />}
              <Menu
                label={t('bible.moreActions')}
                items={[
                  [t('app.edit'), () => setEditing(note)],
                  [t('bible.remove'), () => retract(workId, note.id)],
                ]}
              />
            </span>
          )
          return (
            <Card key={note.id} title={note.title} status={status}>
              {note.text && <NoteText text={note.text} />}
              {kind === 'notes' && note.text.trim() && (
                <div>
                  <Button kind="quiet" icon={Sparkles} onClick={() => setSorting(note)}>
                    {t('jottings.sort')}
                  </Button>
                </div>
              )}
            </Card>
          )
        }}
      </Paged>
      {sorting && <SortNotes label={sorting.title} text={sorting.text} onClose={() => setSorting(undefined)} />}
      {editing && (
        <Dialog
          wide
          title={t(editing.id ? 'app.edit' : `notes.${kind}.add`)}
          onClose={() => setEditing(undefined)}
          submit={{ label: t('app.save'), run }}
        >
          <TextField
            name="title"
            label={t(`notes.${kind}.heading`)}
            defaultValue={editing.title}
            placeholder={t('app.optional')}
            maxLength={200}
          />
          <TextArea
            name="text"
            label={t(`notes.${kind}.text`)}
            defaultValue={editing.text}
            rows={8}
            // The browser would cut a longer paste without a word; the app refuses it, and it stays here.
            onChange={({ target }) =>
              target.setCustomValidity(target.value.length > longestNote ? t('error.note_too_long') : '')
            }
          />
          <SinceField position={editing.position ?? 0} />
        </Dialog>
      )}
    </Section>
  )
}

export function Notes() {
  const { data: notes = [] } = useRead('notes.list', useAsOf().input, keepingPrevious)
  const { t } = useTranslation()
  const { workId } = useWork()
  const over = useFileDrop((files) => keepFiles(workId, files), true)
  return (
    <div className="view-body">
      {over && <div className="drop-target">{t('jottings.drop')}</div>}
      <div className="view-column">
        <OpenJobs kind="notes" workId={workId} />
        <Suggestions sources={['notes']} />
        <NoteList kind="notes" notes={notes.filter(({ decided }) => !decided)} />
        <NoteList kind="decisions" notes={notes.filter(({ decided }) => decided)} />
      </div>
    </div>
  )
}
