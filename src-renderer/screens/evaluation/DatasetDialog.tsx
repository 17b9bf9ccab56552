import { X } from 'lucide-react'
import { useState } from 'react'
import { evaluatedTasks, type Dataset, type EvaluatedTask } from '@shared/contract/evaluation'
import { chapterHeading } from '@shared/prose/headings'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { IconButton } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField, TextArea, TextField } from '../../ui/Field'
import { ChapterField } from '../memory/ChapterField'

export function DatasetDialog({ dataset, onClose }: { dataset?: Dataset; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, work, chapters, idAt } = useWork()
  const written = chapters.filter(({ kind, status }) => kind === 'regular' && status !== 'planned')
  const [chosen, setChosen] = useState(
    dataset?.items.map(({ chapterId }) => chapterId) ?? written.slice(-3).map(({ id }) => id),
  )
  const [task, setTask] = useState(dataset?.items[0]?.task ?? 'draft')
  const listed = chapters.filter(({ id }) => chosen.includes(id))
  function run(value: FormValues) {
    const points = value('rubric')
      .split('\n')
      .filter((line) => line.trim())
    const rubric = points.map((line) => {
      const [, name = '', description = ''] = /^([^:：]*)[:：]?(.*)/.exec(line) ?? []
      return { name, description }
    })
    return call('datasets.save', { workId, name: value('name'), rubric, task, chapterIds: listed.map(({ id }) => id) })
  }
  const lines = dataset?.rubric
    .map(({ name, description }) => [name, description].filter(Boolean).join(': '))
    .join('\n')
  return (
    <Dialog
      wide
      title={t('evaluation.dataset')}
      onClose={onClose}
      submit={{ label: t('app.save'), run, disabled: listed.length === 0 }}
    >
      <SelectField
        label={t('evaluation.whichTask')}
        value={task}
        disabled={Boolean(dataset)}
        options={evaluatedTasks.map((each) => [each, t(`evaluation.task.${each}`)])}
        onChange={({ target }) => setTask(target.value as EvaluatedTask)}
      />
      <TextField
        name="name"
        label={t('app.nameLabel')}
        key={task}
        defaultValue={dataset?.name ?? (task === 'draft' ? t('evaluation.usualName') : t(`evaluation.task.${task}`))}
        readOnly={Boolean(dataset)}
        required
        maxLength={200}
      />
      <ChapterField
        label={t('evaluation.replayed')}
        start={t('evaluation.addChapter')}
        position={0}
        onChange={(position) => setChosen([...chosen, idAt(position) ?? ''])}
      />
      <div className="row wrap">
        {listed.map((chapter) => (
          <span key={chapter.id} className="tag row">
            {chapterHeading(work, chapter)}
            <IconButton
              icon={X}
              label={t('settings.remove')}
              onClick={() => setChosen(chosen.filter((id) => id !== chapter.id))}
            />
          </span>
        ))}
      </div>
      <TextArea
        name="rubric"
        label={t('evaluation.rubric')}
        hint={t('evaluation.rubricHint')}
        rows={6}
        key={`rubric ${task}`}
        defaultValue={lines ?? t(task === 'draft' ? 'evaluation.usualRubric' : `evaluation.rubricFor.${task}`)}
        required
      />
    </Dialog>
  )
}
