import type { Thread } from '@shared/contract/threads'
import { groupBy } from '@shared/group-by'
import { useTyped } from '../../app/kept'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Empty } from '../../ui/Empty'
import { Paged } from '../../ui/Paged'
import { Segments } from '../../ui/Segments'
import { useLinkedCard, useReveal } from '../chapter/linking'
import { showBeside, showPanel, useChapter, useLayout } from '../chapter/open-chapter'
import { PassageOpener } from '../memory/Stamp'
import { isAbandoned, isDue, lastHeardAt } from './due'
import { clearThreadFilter, useThreadFilter } from './filter'
import { ThreadCard } from './ThreadCard'
import { PlantButton } from './ThreadDialogs'
import './threads.css'

/** A thread's card as of the open chapter, linked to its passage in the text. */
export function LinkedThread({
  thread,
  ...rest
}: {
  thread: Thread
  detailed?: boolean
  board?: Thread[]
  now?: number
}) {
  const { threads, chapter } = useChapter()
  return <ThreadCard thread={thread} board={threads} now={chapter.position} {...rest} {...useLinkedCard(thread.id)} />
}

export function showPlanted(workId: string, threadId: string): void {
  clearThreadFilter('panel', workId)
  showPanel('threads', threadId)
}

const deadline = ({ due }: Thread) => due?.to.position ?? 0
const latestFirst = (a: Thread, b: Thread) => lastHeardAt(b) - lastHeardAt(a)

/** The panel's sections from the top, each with the order of its threads. */
const sections = {
  due: (a: Thread, b: Thread) => deadline(a) - deadline(b),
  here: latestFirst,
  silent: (a: Thread, b: Thread) => latestFirst(b, a),
  closed: latestFirst,
  abandoned: latestFirst,
}
type Section = keyof typeof sections

function sectionOf(thread: Thread, now: number): Section {
  if (isDue(thread, now)) return 'due'
  if (thread.status === 'closed') return isAbandoned(thread) ? 'abandoned' : 'closed'
  return lastHeardAt(thread) === now ? 'here' : 'silent'
}

/** The foreshadow board, by what needs the author first. Another chapter's passage opens beside the text. */
export function ThreadsTab() {
  const { t } = useTranslation()
  const { workId, writtenTo, idAt } = useWork()
  const { threads, chapter } = useChapter()
  const [span, setSpan] = useTyped(`thread span ${workId}`)
  const hasLater = writtenTo > chapter.position
  const whole = useRead('threads.board', { workId }, { enabled: hasLater && span !== '' }).data
  const [board, now] = hasLater && span && whole ? [whole, writtenTo] : [threads, chapter.position]
  const { shown, controls } = useThreadFilter('panel', board, now)
  const activeId = useLayout((layout) => layout.activeCard)
  const reveal = useReveal()
  const bySection = groupBy(shown, (thread) => sectionOf(thread, now))
  const plant = <PlantButton board={threads} now={chapter.position} onSaved={(id) => showPlanted(workId, id)} />

  function open(position: number, quote?: string | null): void {
    const chapterId = idAt(position)
    if (position === chapter.position) reveal(quote ?? '')
    else if (chapterId) showBeside({ kind: 'chapter', id: chapterId, quote })
  }
  if (board.length === 0 && !hasLater) {
    return (
      <Empty title={t('threads.empty')} action={plant}>
        {t('threads.emptyHint')}
      </Empty>
    )
  }
  return (
    <PassageOpener value={open}>
      <div className="row wrap">
        {hasLater ? (
          <Segments
            label={t('threads.span')}
            value={span}
            options={[
              ['', t('threads.asOf')],
              ['book', t('threads.wholeBook')],
            ]}
            onChange={setSpan}
          />
        ) : (
          <span className="muted">{t('threads.asOf')}</span>
        )}
        <span className="spacer" />
        {plant}
      </div>
      <div className="row thread-filter">{controls}</div>
      {shown.length === 0 && <p className="muted">{t(board.length > 0 ? 'bible.noMatch' : 'threads.empty')}</p>}
      {(Object.keys(sections) as Section[]).map((section) => {
        const own = bySection.get(section)?.sort(sections[section])
        const name = t(`threads.section.${section}`)
        return (
          own && (
            <section key={section} className="stack" aria-label={name}>
              <h2>
                {name} · {own.length}
              </h2>
              <Paged items={own} size={Math.max(6, own.findIndex(({ id }) => id === activeId) + 1)}>
                {(thread) => <LinkedThread key={thread.id} {...{ thread, board, now }} detailed />}
              </Paged>
            </section>
          )
        )
      })}
    </PassageOpener>
  )
}
