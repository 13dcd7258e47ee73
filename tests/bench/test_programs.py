"""The whole programs build, agree with their twins, and print their table. No figure is judged here."""
from workspace import BUILD, ROOT, Workspace

RUN = (ROOT / "bench/programs/run", "--holdfast", BUILD, "--turns=1", "--rounds=2")


class Programs(Workspace):
    def test_a_program_beside_its_twin(self) -> None:
        self.assertRegex(self.execute(*RUN, "particles").stdout, r"\nparticles( +\d+\.\d+){8}\ngeometric mean")

    def test_an_unknown_program_is_refused(self) -> None:
        self.assertIn("there is no program chess", self.execute(*RUN, "chess", status=2).stderr)
