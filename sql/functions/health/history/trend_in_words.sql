-- "grows by 58 a minute", "will have drained in about 4 min" or "stays about the same". Null while that is not known.
create or replace function signalbox.trend_in_words(p_kind text, p_subject text, p_count bigint) returns text
language sql stable as $$
    select case when abs(per_minute) < greatest(0.5, p_count / 1000.0) then 'stays about the same'
                when per_minute > 0 then 'grows by ' || signalbox.counted(ceil(per_minute::numeric), 'a minute', 'a minute')
                else 'will have drained in about ' || signalbox.span_in_words(make_interval(secs => p_count / -per_minute * 60)) end
    from signalbox.backlog_trend(p_kind, p_subject, p_count) per_minute
    where per_minute is not null and p_count > 0
$$;
