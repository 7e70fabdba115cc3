-- Operator: says that these problems are known. Each comes back with its next failure. Returns how many there were.
create or replace function signalbox.acknowledge_problems(p_ids uuid[], p_by text default null, p_note text default null)
returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_ids    text[];
    v_causes jsonb;
begin
    with open as materialized (
        select * from signalbox.problems where id = any (p_ids) and acknowledged_at is null
    ), noted as (
        insert into signalbox.acknowledgements
        select id, case when kind = 'quarantine' then sample::bigint
                        when kind in ('refused', 'mistyped') then (select max(round) from signalbox.tallies where problem_id = open.id)
                        else (select max(seq) from signalbox.open_failures where problem_id = open.id) end, count, signalbox.now(),
               coalesce(nullif(p_by, ''), session_user), nullif(p_note, '')
        from open order by id
        on conflict (problem_id) do update
        set (up_to, failures, acknowledged_at, acknowledged_by, note)
            = (excluded.up_to, excluded.failures, excluded.acknowledged_at, excluded.acknowledged_by, excluded.note)
    )
    select array_agg(id::text), jsonb_agg(format('%s %s on %s: %s', count, kind, subject, cause)) into v_ids, v_causes from open;
    delete from signalbox.acknowledgements
    where problem_id in (select problem_id from signalbox.acknowledgements a
                         where not exists (select from signalbox.open_failures where problem_id = a.problem_id)
                           and not exists (select from signalbox.quarantined_deliveries where problem_id = a.problem_id)
                           and not exists (select from signalbox.tallies where problem_id = a.problem_id)
                         for update skip locked);
    return signalbox.audit_many(p_by, 'acknowledge', 'problems', v_ids, p_note, jsonb_build_object('causes', v_causes));
end
$$;
