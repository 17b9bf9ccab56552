import './files.css'
import { useState } from 'react'
import type { Work } from '@shared/contract/works'
import { useAction } from '../../app/actions'
import { useTranslation } from '../../i18n'
import { OpenJobs } from '../jobs/OpenJobs'
import type { ChosenFile } from './choose'
import { useFileDrop } from './dropping'
import { ImportDialog } from './ImportDialog'
import { commitImport, openImport, type OpenImport } from './importing'

/** Imports chosen or dropped files, into `work` if there is one. A clean new work needs no preview. Render `view`. */
export function useImport(work?: Work) {
  const { t } = useTranslation()
  const [busy, run] = useAction()
  const [previewed, setPreviewed] = useState<OpenImport>()

  function start(chosen: ChosenFile[] | Promise<ChosenFile[]>, preview = false): void {
    run(async () => {
      const opened = await openImport(await chosen)
      if (preview || work || opened.warnings.length > 0) setPreviewed(opened)
      else await commitImport({ importId: opened.importId })
    })
  }
  const over = useFileDrop((files) => busy || previewed || start(files))

  const view = (
    <>
      {over && !previewed && <div className="drop-target">{t(work ? 'files.dropInto' : 'files.dropNew')}</div>}
      {busy && (
        <div className="floating-progress">
          <OpenJobs kind="import" />
        </div>
      )}
      {previewed && (
        <ImportDialog
          key={previewed.importId}
          opened={previewed}
          work={work}
          onReopen={setPreviewed}
          onClose={() => setPreviewed(undefined)}
        />
      )}
    </>
  )
  return { busy, start, view }
}
