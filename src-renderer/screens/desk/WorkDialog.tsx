import { useState } from 'react'
import { tiers, type Route } from '@shared/contract/providers'
import { judgingReviewers } from '@shared/reviewers'
import type { Work } from '@shared/contract/works'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Card } from '../../ui/Card'
import { Dialog, type FormEdits, type FormValues } from '../../ui/Dialog'
import { TextArea, TextField } from '../../ui/Field'
import { Tick } from '../../ui/Tick'
import { Chain } from '../models/Chain'

export function WorkDialog({ work, onClose }: { work: Work; onClose: () => void }) {
  const { t } = useTranslation()
  const providers = useRead('providers.list', {}).data?.providers ?? []
  const stored = useRead('providers.overrides', { workId: work.id }).data
  const [changed, setChanged] = useState<Record<string, Route[]>>({})
  const chains = { ...stored, ...changed }

  async function run(value: FormValues, edit: FormEdits): Promise<void> {
    for (const tier of tiers) {
      const chain = changed[tier]
      if (chain) await call('providers.setChain', { workId: work.id, tier, chain })
    }
    await call('works.update', {
      workId: work.id,
      title: edit('title'),
      genre: edit('genre'),
      premise: edit('premise'),
      chapterLength: Number(value('chapterLength')),
      contextBudget: Number(value('contextBudget')),
      recentChapters: Number(value('recentChapters')),
      skippedReviews: judgingReviewers.filter((reviewer) => !value(reviewer)),
      economy: Boolean(value('economy')),
      firstNumber: Number(value('firstNumber')),
      restartsInVolumes: Boolean(value('restartsInVolumes')),
    })
  }

  return (
    <Dialog title={t('work.settings')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      <div className="field-row">
        <TextField name="title" label={t('work.title')} defaultValue={work.title} required maxLength={200} />
        <TextField name="genre" label={t('work.genre')} defaultValue={work.genre} maxLength={200} />
      </div>
      <TextArea name="premise" label={t('work.premise')} hint={t('work.premiseHint')} defaultValue={work.premise} />
      <div className="field-row">
        <TextField
          name="contextBudget"
          type="number"
          min={2000}
          max={500_000}
          required
          label={t('work.budget')}
          hint={t('work.budgetHint')}
          defaultValue={work.contextBudget}
        />
        <TextField
          name="recentChapters"
          type="number"
          min={1}
          max={100}
          required
          label={t('work.recentChapters')}
          defaultValue={work.recentChapters}
        />
      </div>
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
          name="firstNumber"
          type="number"
          min={0}
          max={99_999}
          required
          label={t('work.firstNumber')}
          defaultValue={work.firstNumber}
        />
      </div>
      <Tick name="restartsInVolumes" label={t('work.restartsInVolumes')} defaultChecked={work.restartsInVolumes} />
      <fieldset>
        <legend>{t('work.reviews')}</legend>
        <div className="field-row">
          {judgingReviewers.map((reviewer) => (
            <Tick
              key={reviewer}
              name={reviewer}
              label={t(`review.by.${reviewer}`)}
              defaultChecked={!work.skippedReviews.includes(reviewer)}
            />
          ))}
        </div>
      </fieldset>
      <Tick name="economy" label={t('work.economy')} hint={t('work.economyHint')} defaultChecked={work.economy} />
      {providers.length > 0 && (
        <details className="fold" open={Object.values(stored ?? {}).some((chain) => chain.length > 0)}>
          <summary>{t('work.models')}</summary>
          <div className="stack">
            <p className="muted">{t('work.modelsHint')}</p>
            {tiers.map((tier) => (
              <Card key={tier} title={t(`settings.tier.${tier}`)} status={t(`settings.tierHint.${tier}`)}>
                <Chain
                  chain={chains[tier] ?? []}
                  providers={providers}
                  onChange={(chain) => setChanged({ ...changed, [tier]: chain })}
                />
              </Card>
            ))}
          </div>
        </details>
      )}
    </Dialog>
  )
}
