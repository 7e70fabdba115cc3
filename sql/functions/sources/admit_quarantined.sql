-- Operator: replaces a delivery in quarantine by events, all or none, and returns their ids. p_events is an array of
-- {name, payload, dedupe_key, metadata}. As with emit_event, the caller answers for their schemas.
create or replace function signalbox.admit_quarantined(p_id bigint, p_events jsonb, p_note text default null, p_by text default null)
returns setof uuid
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_delivery record;
    v_ids      uuid[];
begin
    if jsonb_typeof(p_events) is distinct from 'array' then
        raise 'the events are an array of {name, payload, dedupe_key, metadata}' using errcode = 'SB400';
    end if;
    delete from signalbox.quarantined_deliveries where id = p_id returning source, reason, received_at into v_delivery;
    if not found then
        raise 'there is no delivery % in quarantine', p_id using errcode = 'SB404';
    end if;
    v_ids := array(
        select signalbox.emit_event(e ->> 'name', e -> 'payload', null, e ->> 'dedupe_key',
            coalesce(nullif(e -> 'metadata', 'null'), '{}') || jsonb_build_object('quarantine', jsonb_build_object(
                'reason', v_delivery.reason, 'received_at', v_delivery.received_at, 'admitted_by', coalesce(nullif(p_by, ''), session_user))))
        from jsonb_array_elements(p_events) e);
    perform signalbox.audit(p_by, 'admit_quarantined', format('delivery %s of %s', p_id, v_delivery.source), p_note,
                            jsonb_build_object('events', v_ids));
    return query select unnest(v_ids);
end
$$;
