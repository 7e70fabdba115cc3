-- The steps of an execution's workflow, by whether a run from p_step comes to them or leaves them out. One inside a loop or a
-- parallel stands for all of that. None if it has no such step.
create or replace function signalbox.steps_from(p_version_id integer, p_step text) returns table (step text, is_reached boolean, is_passed boolean)
language sql stable as $$
    with outline as (
        select n, entry ->> 'id' as step, entry ? 'in_loop' as in_loop, entry ? 'parallel' as is_parallel,
               max(n) filter (where not entry ?| '{in_loop,in_parallel}') over (order by n) as outermost
        from signalbox.workflow_versions v, jsonb_array_elements(v.workflow -> 'outline') with ordinality s(entry, n)
        where v.id = p_version_id and not entry ? 'on_failure'
    )
    select distinct step, n >= first, n < first and not in_loop and not is_parallel
    from outline, (select min(outermost) as first from outline where step = p_step) wanted where first is not null
$$;
