import './shelf.css'
import { FileUp, Plus } from 'lucide-react'
import { useDeferredValue, useState, type ComponentType, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { assertImportable } from '@shared/contract/exchange'
import { bindingFlags, usualBinding, type Binding, type ShelfItem } from '@shared/contract/shelf'
import { act, useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { formatLength, formatTime } from '../../i18n'
import { Button } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Empty } from '../../ui/Empty'
import { Menu } from '../../ui/Menu'
import { SearchBox } from '../../ui/SearchBox'
import { Tick } from '../../ui/Tick'
import { toast } from '../../ui/Toasts'
import { base64Of, chooseFiles } from '../exchange/files'
import { OpenJobs } from '../jobs/OpenJobs'
import { Patterns } from './Patterns'
import { Marked, NoteDialog, Reader, StudyDialog } from './ShelfDialogs'

interface ReferenceProps {
  item: ShelfItem
  onImport: () => void
  onOpen: (dialog: ComponentType<{ item: ShelfItem; onClose: () => void }>) => void
}

function Reference({ item: { id: itemId, title, kind, binding, versions }, onImport, onOpen }: ReferenceProps) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const active = versions.find((version) => version.active)
  const bind = (flags: Binding | null) => act(() => call('shelf.bind', { workId, itemId, binding: flags }))
  const setRemoved = (removed: boolean) => act(() => call('shelf.setRemoved', { itemId, removed }))
  function remove(): void {
    setRemoved(true)
    toast(t('shelf.removed', { title }), { action: { label: t('app.undo'), run: () => setRemoved(false) } })
  }
  return (
    <Card
      title={title}
      tone={binding ? 'good' : 'plain'}
      status={active && `${t(`shelf.kind.${kind}`)} · ${formatLength(active.length, active.language)}`}
    >
      <div className="row wrap reference-flags">
        <Tick label={t('shelf.bound')} checked={binding !== null} onChange={(on) => bind(on ? usualBinding : null)} />
        {binding &&
          bindingFlags.map((flag) => (
            <Tick
              key={flag}
              label={t(`shelf.flag.${flag}`)}
              checked={binding[flag]}
              onChange={(on) => bind({ ...binding, [flag]: on })}
            />
          ))}
        <span className="spacer" />
        {versions.length > 1 && (
          <select
            className="input"
            aria-label={t('outline.history')}
            value={active?.version}
            onChange={({ target: { value } }) => act(() => call('shelf.activate', { itemId, version: Number(value) }))}
          >
            {versions.map(({ version, createdAt }) => (
              <option key={version} value={version}>
                {t('agents.version', { version })} · {formatTime(createdAt)}
              </option>
            ))}
          </select>
        )}
        <Menu
          label={t('app.more')}
          items={[
            binding?.shown && [t('shelf.read'), () => onOpen(Reader)],
            binding?.shown && kind === 'note' && active?.sections === 1 && [t('app.edit'), () => onOpen(NoteDialog)],
            binding && [t('shelf.study'), () => (binding.sent ? onOpen(StudyDialog) : toast(t('shelf.allowFirst')))],
            [t('shelf.newVersion'), onImport],
            [t('shelf.remove'), remove],
          ]}
        />
      </div>
    </Card>
  )
}

export function References() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const items = useRead('shelf.list', { workId }).data
  const [words, setWords] = useState('')
  const text = useDeferredValue(words.trim())
  const hits = useRead('shelf.search', { workId, text }, { enabled: text !== '', placeholderData: (old) => old }).data
  const [dialog, setDialog] = useState<ReactNode>()
  const onClose = () => setDialog(undefined)
  const [busy, run] = useAction()

  /** Each file is a reference of its own. */
  function importFiles(itemId?: string): void {
    chooseFiles('files', (chosen) =>
      run(async () => {
        for (const { name, file } of chosen) {
          assertImportable(file.size)
          const { known } = await call('shelf.import', {
            workId,
            itemId,
            files: [{ name, base64: await base64Of(file) }],
          })
          if (known) toast(t('shelf.known', { name }))
        }
      }),
    )
  }

  return (
    <div className="view-column">
      <div className="row">
        <SearchBox label={t('shelf.search')} value={words} onChange={setWords} />
        <Button icon={FileUp} disabled={busy} onClick={() => importFiles()}>
          {t('exchange.import')}
        </Button>
        <Button icon={Plus} onClick={() => setDialog(<NoteDialog onClose={onClose} />)}>
          {t('shelf.writeNote')}
        </Button>
      </div>
      <OpenJobs kind="import" />
      <OpenJobs kind="shelf" workId={workId} />
      {text && hits?.length === 0 && <p className="muted">{t('shelf.noHits')}</p>}
      {text &&
        hits?.map(({ itemId, title, position, heading, text: passage }, at) => {
          const item = items?.find(({ id, binding }) => id === itemId && binding?.shown)
          return (
            <button
              key={at}
              className="quote"
              onClick={() =>
                item && setDialog(<Reader item={item} at={position} passage={passage} onClose={onClose} />)
              }
            >
              <Marked text={passage} words={text} />{' '}
              <span className="chapter-link">{[title, heading].filter(Boolean).join(' · ')}</span>
            </button>
          )
        })}
      {items?.length === 0 && <Empty title={t('shelf.empty')}>{t('shelf.hint')}</Empty>}
      {items?.map((item) => (
        <Reference
          key={item.id}
          item={item}
          onImport={() => importFiles(item.id)}
          onOpen={(Shown) => setDialog(<Shown item={item} onClose={onClose} />)}
        />
      ))}
      {items && items.length > 0 && (
        <>
          <p className="muted">{t('shelf.hint')}</p>
          <Patterns />
        </>
      )}
      {dialog}
    </div>
  )
}
