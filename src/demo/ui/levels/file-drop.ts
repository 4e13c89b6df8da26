/** Takes files, and folders of them, dropped anywhere on the page. */
export function watchFileDrops(onDrop: (files: File[]) => void): void {
  const highlight = (on: boolean): boolean => document.body.classList.toggle('dropping', on);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener('dragleave', (event) => event.relatedTarget === null && highlight(false));
  addEventListener('drop', (event) => {
    highlight(false);
    const loose = [...(event.dataTransfer?.files ?? [])];
    if (loose.length === 0) return;
    event.preventDefault();
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some(({ isDirectory }) => isDirectory)) onDrop(loose);
    else
      void filesIn(entries).then(
        (files) => onDrop(files.length > 0 ? files : loose),
        () => onDrop(loose),
      );
  });
}

async function filesIn(entries: readonly FileSystemEntry[]): Promise<File[]> {
  const files: File[] = [];
  for (const entry of entries) {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      // Named by its path, since two folders may hold files of one name.
      files.push(new File([file], entry.fullPath.slice(1)));
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const nextBatch = (): Promise<FileSystemEntry[]> =>
      new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch())
      files.push(...(await filesIn(batch)));
  }
  return files;
}
