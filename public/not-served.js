// A browser will not load modules from a file, so nothing else on the page would run.
if (location.protocol === 'file:') {
  document.querySelector('#loading progress').hidden = true;
  document.querySelector('#loading p').textContent =
    'This page must be served, not opened as a file. Run "npm start" in the project, or the "navscent" command.';
}
