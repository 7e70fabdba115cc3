-- What follows a backlog's count in a finding: ", the oldest for 5 min, and the line grows by 58 a minute".
create or replace function signalbox.backlog_in_words(p_kind text, p_subject text, p_count bigint, p_oldest_at timestamptz) returns text
language plpgsql stable as $$
begin
    return concat(', the oldest for ', signalbox.span_in_words(signalbox.statement_time() - p_oldest_at),
                  ', and the line ' || signalbox.trend_in_words(p_kind, p_subject, p_count));
end
$$;
