import { useTranslation } from 'react-i18next'
import { reviewers } from '@shared/contract/review'
import type { Work } from '@shared/contract/works'
import { call } from '../../app/bridge'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextArea, TextField } from '../../ui/Field'

export function WorkDialog({ work, onClose }: { work: Work; onClose: () => void }) {
  const { t } = useTranslation()
  const run = (value: FormValues) =>
    call('works.update', {
      workId: work.id,
      title: value('title'),
      genre: value('genre'),
      premise: value('premise'),
      chapterLength: Number(value('chapterLength')),
      contextBudget: Number(value('contextBudget')),
      skippedReviews: reviewers.filter((reviewer) => !value(reviewer)),
    })

  return (
    <Dialog title={t('work.settings')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <div className="field-row">
        <TextField name="title" label={t('work.title')} defaultValue={work.title} required maxLength={200} />
        <TextField name="genre" label={t('work.genre')} defaultValue={work.genre} maxLength={200} />
      </div>
      <TextArea name="premise" label={t('work.premise')} hint={t('work.premiseHint')} defaultValue={work.premise} />
      <div className="field-row">
        <TextField
          name="chapterLength"
          type="number"
          min={100}
          max={20_000}
          required
          label={t(`work.chapterLength.${work.language}`)}
          defaultValue={work.chapterLength}
        />
        <TextField
          name="contextBudget"
          type="number"
          min={2000}
          max={500_000}
          required
          label={t('work.budget')}
          defaultValue={work.contextBudget}
        />
      </div>
      <fieldset>
        <legend>{t('work.reviews')}</legend>
        <div className="field-row">
          {reviewers.map((reviewer) => (
            <label key={reviewer} className="row">
              <input type="checkbox" name={reviewer} defaultChecked={!work.skippedReviews.includes(reviewer)} />
              {t(`review.by.${reviewer}`)}
            </label>
          ))}
        </div>
      </fieldset>
    </Dialog>
  )
}
