-- An event definition from a C++ program.
create or replace function signalbox.define_event(p_name text, p_event jsonb) returns void
language plpgsql volatile set lock_timeout = '5s' as $$
declare
    v_fields_before jsonb;
begin
    perform signalbox.lock_to_define('dispatch');
    v_fields_before := (select fields from signalbox.event_definitions where name = p_name);
    perform signalbox.store_event_definition(p_name, p_event, 'code');
    if v_fields_before <> p_event -> 'fields' then
        perform signalbox.recompile_subscriptions();
    end if;
end
$$;
