-- The revision that gave the entry :name of a :section its present form.
with forms as (
    select revision, applied_at, applied_by, (document -> :section::text -> :name::text)::jsonb as form from signalbox.definition_revisions
)
select revision, applied_at, applied_by
from (select *, lag(form) over (order by revision) as before from forms) steps
where form is distinct from before
order by revision desc limit 1
