from st4rt_annot.cli import main

main(prog_name="st4rt-annot")
