/** Hands a file to the host, which asks where to keep it. */
export function download(fileName: string, parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts))
  Object.assign(document.createElement('a'), { href, download: fileName }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

/** In base64 characters, so a multiple of four. A book is decoded in slices, so that the window does not freeze. */
const sliceLength = 2 ** 22

/** Downloads a file as the contract gives one. */
export async function saveFile({ fileName, base64 }: { fileName: string; base64: string }): Promise<void> {
  const slices: Blob[] = []
  for (let start = 0; start < base64.length; start += sliceLength) {
    const binary = atob(base64.slice(start, start + sliceLength))
    const bytes = new Uint8Array(binary.length)
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at)
    slices.push(new Blob([bytes]))
    await new Promise((resolve) => setTimeout(resolve))
  }
  download(fileName, slices)
}
