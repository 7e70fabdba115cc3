-- What an event or execution is about, by its own `about` or else by that of the event which began its chain.
create or replace function signalbox.subjects_of(p_event_id uuid, p_execution_id uuid) returns table (kind text, value text)
language plpgsql stable as $$
declare
    v_origin record;
begin
    select * into v_origin from signalbox.origin_of(p_event_id, p_execution_id);
    return query
    select p.kind::text, v from signalbox.subject_paths p, signalbox.subject_values(v_origin.payload, p.path) v
    where p.event_name = v_origin.name order by p.kind desc limit 20;
    if not found and v_origin.root_id <> coalesce(p_event_id, p_execution_id) then
        return query select * from signalbox.subjects_of(v_origin.root_id, null);
    end if;
end
$$;
