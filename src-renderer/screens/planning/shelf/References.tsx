import './shelf.css'
import { FileUp, Plus } from 'lucide-react'
import { useDeferredValue, useState, type ReactNode } from 'react'
import { assertImportable } from '@shared/contract/files'
import { useAction } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Empty } from '../../../ui/Empty'
import { SearchBox } from '../../../ui/SearchBox'
import { toast } from '../../../ui/Toasts'
import { dotted } from '../../../ui/words'
import { base64Of, chooseFiles } from '../../files/choose'
import { OpenJobs } from '../../jobs/OpenJobs'
import { keepingPrevious } from '../../memory/as-of'
import { Patterns } from './Patterns'
import { Reference } from './Reference'
import { Marked, NoteDialog, Reader } from './ShelfDialogs'

export function References() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const items = useRead('shelf.list', { workId }).data
  const [words, setWords] = useState('')
  const text = useDeferredValue(words.trim())
  const hits = useRead('shelf.search', { workId, text }, { enabled: text !== '', ...keepingPrevious }).data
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

  const stocked = items !== undefined && items.length > 0
  const tools = (
    <div className="row">
      {stocked && <SearchBox label={t('shelf.search')} value={words} onChange={setWords} />}
      <Button icon={FileUp} busy={busy} onClick={() => importFiles()}>
        {t('files.import')}
      </Button>
      <Button icon={Plus} onClick={() => setDialog(<NoteDialog onClose={onClose} />)}>
        {t('shelf.writeNote')}
      </Button>
    </div>
  )
  return (
    <div className="view-column">
      {stocked && tools}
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
              <Marked text={passage} words={text} /> <span className="chapter-link">{dotted(title, heading)}</span>
            </button>
          )
        })}
      {items?.length === 0 && (
        <Empty title={t('shelf.empty')} action={tools}>
          {t('shelf.hint')}
        </Empty>
      )}
      {items?.map((item) => (
        <Reference
          key={item.id}
          item={item}
          onImport={() => importFiles(item.id)}
          onOpen={(Shown) => setDialog(<Shown item={item} onClose={onClose} />)}
        />
      ))}
      {stocked && (
        <>
          <p className="muted">{t('shelf.hint')}</p>
          <Patterns />
        </>
      )}
      {dialog}
    </div>
  )
}
