import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { longestSeries } from '@shared/contract/series'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog } from '../../ui/Dialog'
import { SelectField } from '../../ui/Field'
import { useChapter } from '../chapter/open-chapter'
import { OpenJobs } from '../jobs/OpenJobs'
import { Price } from '../jobs/Price'
import { useDrafting, useDraftingForms } from './drafting-state'

const counts = Array.from({ length: longestSeries - 1 }, (_, at) => [String(at + 2), String(at + 2)] as const)

function SeriesDialog() {
  const { t } = useTranslation()
  const { ref, show } = useChapter()
  const [count, setCount] = useState(3)
  const span = { ...ref, count }
  const { data, error, isPlaceholderData } = useRead('series.quote', span, { placeholderData: keepPreviousData })
  const priced = isPlaceholderData ? undefined : data?.quote
  const run = () => call('series.start', span).then(() => show(null))
  return (
    <Dialog
      title={t('series.title')}
      onClose={() => useDraftingForms.setState({ seriesDialogIn: null })}
      submit={priced?.calls ? { label: t('app.start'), run } : undefined}
    >
      <p className="muted">{t('series.hint')}</p>
      <SelectField
        label={t('series.count')}
        options={counts}
        value={count}
        onChange={({ target }) => setCount(Number(target.value))}
      />
      <ul className="series-chapters">
        {data?.chapters.map(({ heading, hasBeats }, at) => (
          <li key={at}>
            {heading} {!hasBeats && <small className="muted">{t('series.noBeats')}</small>}
          </li>
        ))}
      </ul>
      <Price quote={priced} error={error} />
    </Dialog>
  )
}

/** The progress of a series of drafts, its dialog, and the warning on a draft whose previous chapter has changed. */
export function Series() {
  const { t } = useTranslation()
  const { ref, draft } = useChapter()
  const { write } = useDrafting()
  const dialogOpen = useDraftingForms((forms) => forms.seriesDialogIn === ref.chapterId)
  const outdated = useRead('drafts.shaken', { workId: ref.workId }).data?.some(({ chapterId, candidateId, taken }) =>
    draft ? candidateId === draft.id : taken && chapterId === ref.chapterId,
  )
  return (
    <>
      <OpenJobs kind="drafts" workId={ref.workId} />
      {outdated && (
        <p role="status" className="outdated-draft row wrap">
          <span className="spacer">{t('drafting.outdated')}</span>
          <Button onClick={() => act(() => call('drafts.steady', ref))}>{t('drafting.stillFollows')}</Button>
          <Button onClick={() => write()}>{t('drafting.redraft')}</Button>
        </p>
      )}
      {dialogOpen && <SeriesDialog />}
    </>
  )
}
