-- Operator: gives up on events whose dispatch failed, and frees their dedupe keys. Returns how many.
create or replace function signalbox.discard_dispatch(p_event_ids uuid[], p_by text default null, p_note text default null)
returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_discarded uuid[];
begin
    with discarded as (
        update signalbox.dispatch_failures set state = 'discarded', settled_at = signalbox.now()
        where event_id = any (p_event_ids) and state = 'failed' returning event_id
    )
    select array(select * from discarded) into v_discarded;
    update signalbox.event_log set key_release = seq where id = any (v_discarded) and key_hash is not null;
    return signalbox.audit_many(p_by, 'discard event', 'events', v_discarded::text[], p_note);
end
$$;
