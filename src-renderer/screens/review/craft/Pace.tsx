import { useState } from 'react'
import type { PaceTemplate } from '@shared/contract/pace'
import { droughtsIn } from '@shared/droughts'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { announce } from '../../../app/undo'
import { formatLength, useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Card } from '../../../ui/Card'
import { Empty } from '../../../ui/Empty'
import { Select } from '../../../ui/Field'
import { Menu } from '../../../ui/Menu'
import { Paged } from '../../../ui/Paged'
import { Section } from '../../../ui/Section'
import { Segments } from '../../../ui/Segments'
import { dotted, listOf } from '../../../ui/words'
import { BookChart } from './BookChart'
import { PaceChart } from './PaceChart'
import { TemplateDialog } from './TemplateDialog'

/** In a longer book, one chapter's bar is too thin to see or to point at. */
const latestCharted = 100

function AcrossTheBook({ template, onScan }: { template: PaceTemplate; onScan: () => void }) {
  const { t } = useTranslation()
  const { workId, work, chapters, nameAt, headingAt, jumpTo } = useWork()
  const checked = useRead('review.health', { workId }).data
  const [position, choose] = useState<number>()
  const [span, setSpan] = useState<'latest' | 'whole'>('latest')
  if (!checked) return null
  const charted = span === 'latest' ? checked.slice(-latestCharted) : checked
  const chosen = charted.find((each) => each.position === position) ?? charted.at(-1)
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
  const status = dotted(
    health === null ? t('review.unchecked') : t('review.health', { score: health }),
    pace && t(pace.hook ? 'review.hook' : 'review.noHook'),
    pace?.padding && t('pace.padded', { percent: Math.round(pace.padding * 100) }),
  )
  return (
    <>
      {checked.length > latestCharted && (
        <div>
          <Segments
            label={t('pace.book')}
            value={span}
            options={(['latest', 'whole'] as const).map((each) => [
              each,
              t(`pace.span.${each}`, { count: latestCharted }),
            ])}
            onChange={setSpan}
          />
        </div>
      )}
      <BookChart chapters={charted} chosen={chosen} onChoose={choose} />
      <Card title={headingAt(chosen.position)} status={status}>
        {pace && <PaceChart {...pace} wanted={template.curve} onBeat={(quote) => jumpTo(chosen.position, quote)} />}
        <p className="muted small">{t('review.healthHint')}</p>
        <div className="row">
          <p className="muted small spacer">
            {dotted(
              t('pace.checkedBy', {
                reviews: listOf(['local' as const, ...done].map((each) => t(`review.by.${each}`))),
              }),
              outdated && t('pace.outdated'),
            )}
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
    announce(t(origin === 'own' ? 'pace.removed' : 'pace.wasReset'))
  }
  const demands = dotted(
    template.hook && t('pace.wantsHook'),
    template.payoffEvery && t('pace.payoffs', { length: formatLength(template.payoffEvery, work.language) }),
  )
  return (
    <>
      <h2>{t('pace.book')}</h2>
      <AcrossTheBook template={template} onScan={onScan} />
      <Section
        title={t('pace.template')}
        tools={
          <>
            <Select
              label={t('pace.template')}
              value={data.chosen ? key : ''}
              options={[
                ['', t('pace.byGenre')],
                ...data.templates.map((each) => [each.key, each.template.name] as const),
              ]}
              onChange={(chosen) => act(() => call('pace.choose', { workId, key: chosen || null }))}
            />
            <Button onClick={() => setEditing({ templateKey: key, template })}>{t('app.edit')}</Button>
            <Menu
              label={t('pace.actions')}
              items={[
                [t('pace.copy'), () => setEditing({ template: { ...template, name: '', genres: [] } })],
                origin !== 'shipped' && [t(origin === 'own' ? 'pace.remove' : 'pace.reset'), () => act(reset)],
              ]}
            />
          </>
        }
      >
        <Card title={template.name} status={demands}>
          {template.opening.map((task, at) => (
            <p key={at}>
              <span className="muted">{t('pace.opening', { number: at + 1 })}</span>&emsp;{task}
            </p>
          ))}
          <p className="muted">{t('pace.curve')}</p>
          <PaceChart wanted={template.curve} />
        </Card>
      </Section>
      {editing && <TemplateDialog {...editing} onClose={() => setEditing(undefined)} />}
    </>
  )
}
