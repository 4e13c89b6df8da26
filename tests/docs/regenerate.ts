import { writeFileSync } from 'node:fs';
import { format } from 'prettier';
import { PARAMETERS_PAGE, parametersPage } from './parameters-page.js';

writeFileSync(PARAMETERS_PAGE, await format(parametersPage(), { parser: 'markdown' }));
await import('./picture.js');
