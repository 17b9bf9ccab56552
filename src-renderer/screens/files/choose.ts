import { assertImportable } from '@shared/contract/files'

/** A file with its path, which starts with the folder that was chosen, if one was. */
export interface ChosenFile {
  name: string
  file: File
}

export const manuscriptTypes = '.txt,.md,.markdown,.docx,.epub,.zip'

const chosenIn = ({ files }: HTMLInputElement): ChosenFile[] =>
  Array.from(files ?? [], (file) => ({ name: file.webkitRelativePath || file.name, file }))

/** Opens the system's file chooser. `onChosen` is not called if the author cancels. */
export function chooseFiles(
  what: 'file' | 'files' | 'folder',
  onChosen: (files: ChosenFile[]) => void,
  accept = manuscriptTypes,
): void {
  const input = document.createElement('input')
  Object.assign(input, { type: 'file', multiple: what !== 'file', accept, webkitdirectory: what === 'folder' })
  input.onchange = () => input.files?.length && onChosen(chosenIn(input))
  input.click()
}

export function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '')
    reader.onerror = () => reject(reader.error ?? new Error(file.name))
    reader.readAsDataURL(file)
  })
}

/** Encodes files as the contract takes them. Throws before reading them if together they are too large to import. */
export function toUploads(files: readonly ChosenFile[]): Promise<{ name: string; base64: string }[]> {
  assertImportable(files.reduce((bytes, { file }) => bytes + file.size, 0))
  return Promise.all(files.map(async ({ name, file }) => ({ name, base64: await base64Of(file) })))
}
