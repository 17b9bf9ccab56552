import './library.css'
import { BookOpen, FileUp, PenLine } from 'lucide-react'
import { useState } from 'react'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { goTo, showSettings } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { interfaceLanguage, useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Menu } from '../../ui/Menu'
import { chooseFiles } from '../files/choose'
import { useImport } from '../files/useImport'
import { TopBar } from '../shell/TopBar'
import { NewWorkDialog } from './NewWorkDialog'
import { Shelf } from './Shelf'
import { Welcome, type WayToStart } from './Welcome'

async function openSample(): Promise<void> {
  const { id } = await call('works.createSample', { language: interfaceLanguage() })
  goTo({ workId: id, chapterId: null })
}

export function Library() {
  const { t } = useTranslation()
  const { data: works } = useRead('works.list', {})
  const [creating, setCreating] = useState(false)
  const [opening, run] = useAction()
  const importing = useImport()
  const preview = (what: 'files' | 'folder') => () => chooseFiles(what, (files) => importing.start(files, true))

  const start = (name: 'create' | 'import' | 'sample') => ({
    label: t(`library.${name}`),
    hint: t(`library.${name}Hint`),
  })
  const starts: WayToStart[] = [
    { ...start('create'), icon: PenLine, run: () => setCreating(true) },
    { ...start('import'), icon: FileUp, busy: importing.busy, run: () => chooseFiles('files', importing.start) },
    { ...start('sample'), icon: BookOpen, busy: opening, run: () => run(openSample) },
  ]
  const others = [
    [t('files.withPreview'), preview('files')],
    [t('files.folder'), preview('folder')],
    [t('library.fromBackup'), () => showSettings(true, 'storage')],
  ] as const

  return (
    <>
      <TopBar>
        <h1>{t('app.name')}</h1>
      </TopBar>
      <main className="library">
        <fieldset disabled={opening || importing.busy}>
          {works?.length === 0 && <Welcome starts={starts} others={others} />}
          {works && works.length > 0 && (
            <div className="bookcase">
              <header className="row wrap">
                <h2 className="spacer">{t('library.title')}</h2>
                {starts.map(({ label, hint, run, ...button }, at) => (
                  <Button key={label} kind={at === 0 ? 'primary' : 'plain'} title={hint} onClick={run} {...button}>
                    {label}
                  </Button>
                ))}
                <Menu label={t('library.moreWays')} items={others} />
              </header>
              <Shelf works={works} />
            </div>
          )}
        </fieldset>
      </main>
      {importing.view}
      {creating && <NewWorkDialog onClose={() => setCreating(false)} />}
    </>
  )
}
