-- Hides events from the waits that look back, before their payloads change or go. Returns those that were to be found.
create or replace function signalbox.remove_from_lookback(p_event_ids uuid[]) returns uuid[]
language plpgsql volatile as $$
declare
    v_removed uuid[];
begin
    with removed as (
        delete from signalbox.lookback_index i using unnest(signalbox.probe_events(p_event_ids, p_unused => true)) p
        where i.probe = any (array[p.probe]) and i.seq = p.seq returning i.event_id
    )
    select array(select distinct event_id from removed) into v_removed;
    return v_removed;
end
$$;
