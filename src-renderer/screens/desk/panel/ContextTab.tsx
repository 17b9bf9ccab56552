import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContextItem } from '@shared/contract/context'
import { useRead } from '../../../app/queries'
import { Button } from '../../../ui/Button'
import { Dialog } from '../../../ui/Dialog'
import { useChapter } from '../desk-state'

const groups = {
  plan: ['beats', 'note'],
  story: ['previous', 'digest', 'excerpt'],
  cast: ['entity'],
  threads: ['thread'],
  world: ['premise', 'rule'],
} as const satisfies Record<string, readonly ContextItem['kind'][]>

function Items({ title, items }: { title: string; items: ContextItem[] }) {
  const { t } = useTranslation()
  if (items.length === 0) return null
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      <div className="card listing">
        {items.map(({ kind, label, text, tokens, reason }, at) => (
          <details key={`${at} ${label}`}>
            <summary className="row">
              <span className="one-line spacer">
                {kind === 'beats' || kind === 'note' ? t(`context.${kind}`) : label}
              </span>
              <small className="muted">
                {t(
                  kind === 'previous' || (kind === 'digest' && reason === 'recent')
                    ? `context.${kind}`
                    : `context.reason.${reason}`,
                )}
              </small>
              <small className="muted figure">{tokens > 0 && tokens.toLocaleString('en')}</small>
            </summary>
            <p className="verbatim muted">{text}</p>
          </details>
        ))}
      </div>
    </section>
  )
}

/** What the writer would be given for this chapter, and why. */
export function ContextTab() {
  const { t } = useTranslation()
  const { ref, work } = useChapter()
  const { data: context } = useRead('context.preview', ref)
  const [reading, setReading] = useState(false)
  if (!context) return null
  const used = context.items.reduce((sum, { tokens }) => sum + tokens, 0)

  return (
    <>
      <div className="card">
        <p>{t('context.intro')}</p>
        <div className="timeline tone-good" aria-hidden>
          <i className="window" style={{ width: `${Math.min(100, (used / work.contextBudget) * 100)}%` }} />
        </div>
        <div className="row">
          <span className="muted small spacer">{t('context.used', { used, budget: work.contextBudget })}</span>
          <Button onClick={() => setReading(true)}>{t('context.prompt')}</Button>
        </div>
      </div>
      {(Object.keys(groups) as (keyof typeof groups)[]).map((group) => (
        <Items
          key={group}
          title={t(`context.group.${group}`)}
          items={context.items.filter(({ kind }) => groups[group].some((each) => each === kind))}
        />
      ))}
      <Items title={t('context.omitted')} items={context.omitted} />
      {reading && (
        <Dialog wide title={t('context.prompt')} onClose={() => setReading(false)}>
          <p className="verbatim reading" tabIndex={0}>
            {context.prompt}
          </p>
        </Dialog>
      )}
    </>
  )
}
