window.early += 1;
