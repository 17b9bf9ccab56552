import { FolderOutput } from 'lucide-react'
import { useState } from 'react'
import type { ListedChapter } from '@shared/contract/chapters'
import type { Work } from '@shared/contract/works'
import { chapterHeading } from '@shared/prose/headings'
import { docHtml, escapeMarkup } from '@shared/prose/html'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useCommands, type Commands } from '../../app/commands'
import { showView } from '../../app/navigation'
import { useTranslation } from '../../i18n'
import { Menu } from '../../ui/Menu'
import { toast } from '../../ui/Toasts'
import { chooseFiles } from './choose'
import { ExportDialog } from './ExportDialog'
import { useImport } from './useImport'

async function copyRich(work: Work, chapter: ListedChapter): Promise<void> {
  const { doc, plain } = await call('chapters.text', { workId: work.id, chapterId: chapter.id })
  const heading = chapterHeading(work, chapter)
  const forms = {
    'text/html': `<h1>${escapeMarkup(heading)}</h1>\n${docHtml(doc)}`,
    'text/plain': `${heading}\n\n${plain}`,
  }
  const blobs = Object.entries(forms).map(([type, text]) => [type, new Blob([text], { type })] as const)
  await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))])
}

interface FileToolsProps {
  work: Work
  chapters: readonly ListedChapter[]
  chapter: ListedChapter | undefined
}

export function FileTools({ work, chapters, chapter }: FileToolsProps) {
  const { t } = useTranslation()
  const importing = useImport(work)
  const [exporting, setExporting] = useState(false)
  const commands = [
    { label: t('files.exportWork'), menu: 'file', run: () => act(() => setExporting(true)) },
    chapter && {
      label: t('files.copyRich'),
      run: () => act(() => copyRich(work, chapter).then(() => toast(t('files.copiedRich'), { tone: 'good' }))),
    },
    !importing.busy && { label: t('files.importHere'), run: () => chooseFiles('files', importing.start) },
  ] satisfies Commands
  useCommands(commands)
  return (
    <>
      <Menu
        icon={FolderOutput}
        label={t('files.menu')}
        items={[
          ...commands.map((command) => command && ([command.label, command.run] as const)),
          [t('catchUp.title'), () => showView('catchUp')],
        ]}
      />
      {importing.view}
      {exporting && (
        <ExportDialog
          work={work}
          chapters={chapters}
          position={chapter?.position ?? 1}
          onClose={() => setExporting(false)}
        />
      )}
    </>
  )
}
