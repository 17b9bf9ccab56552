import { useState } from 'react'
import type { Criterion, Scores } from '@shared/contract/evaluation'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useReadOrThrow } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextField } from '../../ui/Field'

const sides = [0, 1] as const

/** Two drafts with nothing to tell which is which, until the author has scored them. */
export function BlindDialog({ pairId, rubric, onClose }: { pairId: string; rubric: Criterion[]; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const pair = useReadOrThrow('evaluations.pair', { workId, pairId })
  const [scores, setScores] = useState<Scores>([rubric.map(() => 5), rubric.map(() => 5)])
  if (!pair) return null
  const { texts, given, revealed } = pair
  const run = (value: FormValues) =>
    call('evaluations.judge', { workId, pairId, scores, reason: value('reason') }).then(() => 'stay')
  return (
    <Dialog
      wide
      title={t('evaluation.blind')}
      onClose={onClose}
      submit={revealed ? undefined : { label: t('evaluation.reveal'), run }}
    >
      {given && (
        <details className="fold blind">
          <summary>{t('evaluation.given')}</summary>
          <pre className="story" tabIndex={0}>
            {given}
          </pre>
        </details>
      )}
      <div className="side-by-side blind">
        {sides.map((side) => (
          <section key={side} className="stack" aria-label={t(side ? 'evaluation.right' : 'evaluation.left')}>
            <h3>
              {t(side ? 'evaluation.right' : 'evaluation.left')}
              {revealed && ` · ${t('evaluation.arm', { name: 'AB'.charAt((revealed.firstArm + side) % 2) })}`}
            </h3>
            <pre className="story" tabIndex={0}>
              {texts[side]}
            </pre>
            {!revealed &&
              rubric.map(({ name, description }, at) => (
                <label key={at} className="score" title={description}>
                  {name}
                  <input
                    type="range"
                    min={1}
                    max={10}
                    value={scores[side][at]}
                    onChange={({ target }) =>
                      setScores(scores.with(side, scores[side].with(at, target.valueAsNumber)) as Scores)
                    }
                  />
                  <span aria-hidden>{scores[side][at]}</span>
                </label>
              ))}
          </section>
        ))}
      </div>
      {!revealed && <TextField name="reason" label={t('evaluation.reason')} placeholder={t('app.optional')} />}
      {revealed && (
        <table className="figures">
          <thead>
            <tr>
              <th>
                {t('evaluation.left')} : {t('evaluation.right')}
              </th>
              {rubric.map(({ name }, at) => (
                <td key={at}>{name}</td>
              ))}
            </tr>
          </thead>
          <tbody>
            {revealed.verdicts.map(({ judge, scores: [left, right], reason }) => (
              <tr key={judge}>
                <th scope="row">
                  {judge ?? t('evaluation.you')} <span className="muted">{reason}</span>
                </th>
                {left.map((score, at) => (
                  <td key={at}>
                    {score} : {right[at]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Dialog>
  )
}
