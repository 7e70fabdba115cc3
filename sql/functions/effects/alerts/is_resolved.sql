-- Whether an effect is that of an alert which has been resolved.
create or replace function signalbox.is_resolved(p_effect_id bigint) returns boolean
language plpgsql stable as $$
begin
    return exists (select from signalbox.effect_ledger f, lateral (select * from signalbox.alerts where event_id = f.event_id offset 0) a
                   where f.id = p_effect_id and not f.is_resolution and a.key_hash = f.alert_key and a.resolved_by is not null);
end
$$;
