import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { PaceTemplate } from '@shared/contract/pace'
import { droughtsIn } from '@shared/droughts'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { formatLength } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Empty } from '../../ui/Empty'
import { Menu } from '../../ui/Menu'
import { Paged } from '../../ui/Paged'
import { toast } from '../../ui/Toasts'
import { BookChart } from './BookChart'
import { PaceChart } from './PaceChart'
import { TemplateDialog } from './TemplateDialog'

function AcrossTheBook({ template, onScan }: { template: PaceTemplate; onScan: () => void }) {
  const { t } = useTranslation()
  const { workId, work, chapters, nameAt, jumpTo } = useWork()
  const checked = useRead('review.health', { workId }).data
  const [position, choose] = useState<number>()
  if (!checked) return null
  const chosen = checked.find((each) => each.position === position) ?? checked.at(-1)
  const scan = <Button onClick={onScan}>{t('scan.title')}</Button>
  if (!chosen) {
    return (
      <Empty title={t('pace.empty')} action={scan}>
        {t('pace.emptyHint')}
      </Empty>
    )
  }

  const paces = new Map(checked.map(({ chapterId, pace }) => [chapterId, pace]))
  const paced = chapters.map(({ id, position, length }) => ({ position, length, pace: paces.get(id) ?? null }))
  const droughts = droughtsIn(paced, template.payoffEvery ?? Infinity).reverse()
  const { health, pace, outdated, done } = chosen
  const status = [
    t('review.health', { score: health }),
    pace && t(pace.hook ? 'review.hook' : 'review.noHook'),
    pace?.padding && t('pace.padded', { percent: Math.round(pace.padding * 100) }),
  ]
  return (
    <>
      <BookChart chapters={checked} chosen={chosen} onChoose={choose} />
      <Card
        title={`${nameAt(chosen.position)} ${chapters[chosen.position - 1]?.title ?? ''}`}
        status={status.filter(Boolean).join(' · ')}
      >
        {pace && <PaceChart {...pace} wanted={template.curve} onBeat={(quote) => jumpTo(chosen.position, quote)} />}
        <div className="row">
          <p className="muted small spacer">
            {[
              t('review.by.local'),
              ...done.map((each) => t(`review.by.${each}`)),
              ...(outdated ? [t('pace.outdated')] : []),
            ].join(' · ')}
          </p>
          {!pace && scan}
          <Button onClick={() => jumpTo(chosen.position)}>{t('craft.open')}</Button>
        </div>
      </Card>
      <Paged items={droughts} size={3}>
        {({ from, to, length }) => (
          <Card
            key={`${from} ${to} ${length}`}
            tone="note"
            title={from === to ? nameAt(from) : `${nameAt(from)} – ${nameAt(to)}`}
            status={t('pace.drought', { length: formatLength(length, work.language) })}
          />
        )}
      </Paged>
    </>
  )
}

export function Pace({ onScan }: { onScan: () => void }) {
  const { t } = useTranslation()
  const { workId, work } = useWork()
  const [editing, setEditing] = useState<{ templateKey?: string; template: PaceTemplate }>()
  const { data } = useRead('pace.templates', { workId })
  if (!data) return null
  const { key, origin, template } = data.inUse

  async function reset(): Promise<void> {
    await call('pace.reset', { workId, key })
    const undo = () => act(() => call('pace.save', { workId, key, template }))
    toast(t(origin === 'own' ? 'pace.removed' : 'pace.wasReset'), { action: { label: t('app.undo'), run: undo } })
  }
  const demands = [
    template.hook && t('pace.wantsHook'),
    template.payoffEvery && t('pace.payoffs', { length: formatLength(template.payoffEvery, work.language) }),
  ]
  return (
    <>
      <h2>{t('pace.book')}</h2>
      <AcrossTheBook template={template} onScan={onScan} />
      <section className="stack">
        <div className="row">
          <h2 className="spacer">{t('pace.template')}</h2>
          <select
            className="input"
            aria-label={t('pace.template')}
            value={data.chosen ? key : ''}
            onChange={({ target: { value } }) => act(() => call('pace.choose', { workId, key: value || null }))}
          >
            <option value="">{t('pace.byGenre')}</option>
            {data.templates.map((each) => (
              <option key={each.key} value={each.key}>
                {each.template.name}
              </option>
            ))}
          </select>
          <Button onClick={() => setEditing({ templateKey: key, template })}>{t('app.edit')}</Button>
          <Menu
            label={t('pace.actions')}
            items={[
              [t('pace.copy'), () => setEditing({ template: { ...template, name: '', genres: [] } })],
              origin !== 'shipped' && [t(origin === 'own' ? 'pace.remove' : 'pace.reset'), () => act(reset)],
            ]}
          />
        </div>
        <Card title={template.name} status={demands.filter(Boolean).join(' · ')}>
          {template.opening.map((task, at) => (
            <p key={at}>
              <span className="muted">{t('pace.opening', { number: at + 1 })}</span>&emsp;{task}
            </p>
          ))}
          <p className="muted">{t('pace.curve')}</p>
          <PaceChart wanted={template.curve} />
        </Card>
      </section>
      {editing && <TemplateDialog {...editing} onClose={() => setEditing(undefined)} />}
    </>
  )
}
