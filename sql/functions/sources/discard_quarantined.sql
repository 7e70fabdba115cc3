-- Operator: deletes deliveries from the quarantine, and returns how many were there.
create or replace function signalbox.discard_quarantined(p_ids bigint[], p_note text, p_by text default null) returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_ids    text[];
    v_causes jsonb;
begin
    perform signalbox.check_note(p_note);
    with removed as (delete from signalbox.quarantined_deliveries where id = any (p_ids) returning id, source, cause)
    select array_agg(id::text order by id), jsonb_agg(distinct source || ': ' || cause) into v_ids, v_causes from removed;
    return signalbox.audit_many(p_by, 'discard_quarantined', 'deliveries', v_ids, p_note, jsonb_build_object('causes', v_causes));
end
$$;
