-- When the first debounce ends, the first fallback is due or the first muted alert is to be looked at.
create or replace function signalbox.next_timer() returns timestamptz
language plpgsql stable as $$
begin
    return least((select due_at from signalbox.debounces order by 1 limit 1),
                 (select due_at from signalbox.fallbacks where due_at is not null order by 1 limit 1),
                 (select due_at from signalbox.muted_alerts order by 1 limit 1));
end
$$;
