-- ok, attention or failing: the level of the worst finding.
create or replace function signalbox.verdict() returns text
language sql stable as $$
    select coalesce((select level from signalbox.findings() limit 1), 'ok')
$$;
