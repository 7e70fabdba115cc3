-- "40 ms", "12 s", "5 min", "3 h" or "2 days".
create or replace function signalbox.span_in_words(p_span interval) returns text
language sql immutable as $$
    select case when seconds < 1 then round(greatest(seconds, 0) * 1000) || ' ms' when seconds < 90 then round(seconds) || ' s'
                when seconds < 5400 then round(seconds / 60) || ' min' when seconds < 172800 then round(seconds / 3600) || ' h'
                else round(seconds / 86400) || ' days' end
    from date_part('epoch', p_span) seconds
$$;
