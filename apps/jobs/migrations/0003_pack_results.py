from typing import Any

from django.db import migrations

from apps.jobs.migrations import _first_release as first


def pack_results(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("jobs", "Job").objects.using(schema_editor.connection.alias)
    for job_id in list(jobs.values_list("pk", flat=True)):
        job = jobs.get(pk=job_id)
        old, is_table = job.json_result, job.kind == "table"
        if old is not None:
            job.result = first.packed_solution(job.inputs, old) if is_table else first.pack(old)
        if is_table:
            job.kind, job.inputs = first.KIND, first.game_inputs(job.inputs)
        job.key = first.key_of(job.kind, job.inputs)
        job.save(update_fields=["kind", "inputs", "key", "result"])


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_store")]

    operations = [migrations.RunPython(pack_results), migrations.RemoveField("job", "json_result")]
