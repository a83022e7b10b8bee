install_man('mazescope.1')

# bash-completion loads the file that has the command's name.
foreach program : ['mazescope', 'mazescope-bench']
  install_data(
    'mazescope.bash',
    rename: program,
    install_dir: get_option('datadir') / 'bash-completion/completions',
  )
endforeach
