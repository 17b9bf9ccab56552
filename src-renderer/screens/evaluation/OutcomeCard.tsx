import { useState } from 'react'
import type { Arm, Outcome, Spread } from '@shared/contract/evaluation'
import { useWork } from '../../app/open-work'
import { formatTime, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { dotted } from '../../ui/words'
import { describeCost } from '../models/amounts'
import { BlindDialog } from './BlindDialog'

export function OutcomeCard({ outcome }: { outcome: Outcome }) {
  const { t } = useTranslation()
  const { nameAt } = useWork()
  const [pairId, setPairId] = useState<string>()
  const { dataset, arms, costs, judgingCost, overall, criteria, judges, pairs, createdAt } = outcome

  const described = ({ route, promptVersion, budget, maxEntities }: Arm) =>
    dotted(
      route?.model,
      promptVersion !== null && (promptVersion > 0 ? `v${promptVersion}` : t('agents.shipped')),
      budget && `${t('evaluation.budget')} ${budget}`,
      maxEntities !== null && `${t('evaluation.cast')} ${maxEntities}`,
    ) || t('evaluation.asNow')
  const shown = (spread: Spread) =>
    spread
      ? spread.mean.toFixed(1) + (spread.count > 1 ? ` ± ${spread.deviation.toFixed(1)}` : '')
      : t('reports.noData')
  const row = (label: string, cells: string[], last = '') => (
    <tr key={label}>
      <th scope="row">{label}</th>
      {[...cells, last].map((cell, at) => (
        <td key={at}>{cell}</td>
      ))}
    </tr>
  )
  const standing = (label: string, { scores, wins, ties }: Outcome['overall']) =>
    row(label, scores.map(shown), `${wins[0]} : ${wins[1]} : ${ties}`)

  return (
    <Card
      title={t('evaluation.outcome', { name: `${dataset.name} v${dataset.version}` })}
      status={formatTime(createdAt)}
    >
      <table className="figures">
        <thead>
          {row(
            t('evaluation.scores'),
            arms.map((arm, at) => `${'AB'.charAt(at)} · ${described(arm)}`),
            t('evaluation.wins'),
          )}
        </thead>
        <tbody>
          {standing(t('evaluation.allJudges'), overall)}
          {dataset.rubric.map(({ name }, at) => row(`· ${name}`, criteria[at]?.map(shown) ?? []))}
          {judges.map((each) => standing(each.judge ?? t('evaluation.you'), each))}
          {row(
            t('spending.title'),
            costs.map(describeCost),
            describeCost(judgingCost) && t('evaluation.judging', { cost: describeCost(judgingCost) }),
          )}
        </tbody>
      </table>
      <div className="row wrap">
        {pairs.map(({ id, position, judged }) => (
          <Button key={id} kind={judged ? 'quiet' : 'plain'} onClick={() => setPairId(id)}>
            {t(judged ? 'evaluation.reread' : 'evaluation.judge', {
              chapter: nameAt(position ?? Number.MAX_SAFE_INTEGER),
            })}
          </Button>
        ))}
      </div>
      {pairId && <BlindDialog pairId={pairId} rubric={dataset.rubric} onClose={() => setPairId(undefined)} />}
    </Card>
  )
}
