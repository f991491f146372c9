// For `npm install --global` of a git URL, npm builds its clone without having installed the tools that build it.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/rolldown'))
  execSync('npm ci --global=false --location=project --prefix . --include=dev --ignore-scripts', { stdio: 'inherit' });
