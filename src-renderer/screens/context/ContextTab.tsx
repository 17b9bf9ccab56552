import { Ban, Pin, PinOff, Undo2 } from 'lucide-react'
import { useState } from 'react'
import type { ContextItem } from '@shared/contract/context'
import { invalid } from '@shared/errors'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextField } from '../../ui/Field'
import { useChapter } from '../chapter/open-chapter'
import { Lessons } from '../proposals/Lessons'

const groups = {
  plan: ['beats', 'brief', 'note', 'outline'],
  story: ['previous', 'recalled', 'digest', 'excerpt', 'summary', 'state'],
  cast: ['entity', 'passage'],
  threads: ['thread'],
  world: ['premise', 'rule', 'guide'],
  style: ['voice', 'style', 'shelf', 'pattern'],
} as const satisfies Record<string, readonly ContextItem['kind'][]>

function Choices({ targetId, reason }: { targetId: string; reason: ContextItem['reason'] }) {
  const { t } = useTranslation()
  const { ref } = useChapter()
  const button = (icon: typeof Pin, label: string, choice: 'pinned' | 'excluded' | null) => (
    <Button icon={icon} onClick={() => act(() => call('context.choose', { ...ref, targetId, choice }))}>
      {label}
    </Button>
  )
  if (reason === 'excluded') return button(Undo2, t('context.include'), null)
  return (
    <>
      {reason === 'pinned'
        ? button(PinOff, t('context.unpin'), null)
        : reason !== 'always' && button(Pin, t('context.pin'), 'pinned')}
      {button(Ban, t('context.exclude'), 'excluded')}
    </>
  )
}

function Item({ kind, targetId, label, text, tokens, reason }: ContextItem) {
  const { t } = useTranslation()
  const [open, setOpen] = useState(false)
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="row">
        <span className={kind === 'state' ? 'one-line spacer capital' : 'one-line spacer'} title={label}>
          {' '}
          {kind === 'beats' || kind === 'note' ? t(`context.${kind}`) : label}
        </span>
        <small className="muted">
          {t(
            kind === 'previous' || (kind === 'digest' && reason === 'recent')
              ? `context.${kind}`
              : `context.reason.${reason}`,
          )}
        </small>
        <small className="muted figure" title={t('context.size')}>
          {tokens > 0 && tokens.toLocaleString('en')}
        </small>
      </summary>
      {text && <p className="verbatim muted">{text}</p>}
      {open && targetId && reason !== 'stale' && (
        <div className="row choices">
          <Choices targetId={targetId} reason={reason} />
        </div>
      )}
    </details>
  )
}

function Items({ title, items }: { title: string; items: ContextItem[] }) {
  if (items.length === 0) return null
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      <div className="card listing">
        {items.map((item, at) => (
          <Item key={item.targetId ?? at} {...item} />
        ))}
      </div>
    </section>
  )
}

/** Pins any entity or thread that is known before this chapter. */
function PinDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation()
  const { ref, chapter, chapters } = useChapter()
  const before = { workId: ref.workId, asOf: chapters[chapter.position - 2]?.id ?? null }
  const { data: entries = [] } = useRead('bible.entries', before)
  const { data: threads = [] } = useRead('threads.board', before)
  const open = threads
    .filter(({ status }) => status !== 'closed')
    .map(({ id, code, title }) => ({ id, name: `${code} ${title}` }))
  const targets = [...entries, ...open]
  async function run(value: FormValues): Promise<void> {
    const name = value('name').trim()
    const target = targets.find((each) => each.name === name)
    if (!target) throw invalid('worded', t('context.unknown', { name }))
    await call('context.choose', { ...ref, targetId: target.id, choice: 'pinned' })
  }
  return (
    <Dialog title={t('context.pinOther')} onClose={onClose} submit={{ label: t('context.pin'), run }}>
      <TextField
        name="name"
        label={t('context.pinWhat')}
        hint={t('context.pinHint')}
        suggestions={targets.map(({ name }) => name)}
        required
      />
    </Dialog>
  )
}

/** What the writer would be given for this chapter, and why. */
export function ContextTab() {
  const { t } = useTranslation()
  const { ref, work } = useChapter()
  const { data: context } = useRead('context.preview', ref)
  const [dialog, setDialog] = useState<'prompt' | 'pin'>()
  const onClose = () => setDialog(undefined)
  if (!context) return null
  const used = context.items.reduce((sum, { tokens }) => sum + tokens, 0)

  return (
    <>
      <div className="card">
        <p>{t('context.intro')}</p>
        <progress aria-hidden value={used} max={work.contextBudget} />
        <span className="muted small">{t('context.used', { used, budget: work.contextBudget })}</span>
        {context.refitted && <span className="muted small">{t('context.refitted')}</span>}
        <div className="row">
          <Button icon={Pin} onClick={() => setDialog('pin')}>
            {t('context.pinOther')}
          </Button>
          <Button onClick={() => setDialog('prompt')}>{t('context.prompt')}</Button>
        </div>
      </div>
      <Lessons whenReady />
      {(Object.keys(groups) as (keyof typeof groups)[]).map((group) => (
        <Items
          key={group}
          title={t(`context.group.${group}`)}
          items={context.items.filter(({ kind }) => groups[group].some((each) => each === kind))}
        />
      ))}
      <Items title={t('context.omitted')} items={context.omitted} />
      {dialog === 'pin' && <PinDialog onClose={onClose} />}
      {dialog === 'prompt' && (
        <Dialog wide title={t('context.prompt')} onClose={onClose}>
          <p className="verbatim reading" tabIndex={0}>
            {context.prompt}
          </p>
        </Dialog>
      )}
    </>
  )
}
